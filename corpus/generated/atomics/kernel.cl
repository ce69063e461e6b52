typedef struct { char f0; ulong f1[2]; char f2; } S;

kernel void k(global uint *out0, global const char *in0, global const ulong *in1, char n0, ulong n1, constant ulong *in2, uint n2, global char *out1, global ulong *out2, global ulong *out3) {
    uint x0 = get_global_id(0);
    ulong x1 = x0;
    uint x2 = get_local_id(0);
    global uint *p = out0 + (uint)get_group_id(0) * 2;
    char x3 = in0[x0];
    x1 ^= in2[x0];
    char x4 = x2 ^ x0;
    ulong x5 = n1 ^ 8;
    x1 += (x3 | in2[13]) / x5;
    x1 += in2[0] | (uint)get_local_size(0);
    atomic_dec(&p[1]);
    atomic_sub(&p[0], x4 / 0xdda89c5u);
    x1 ^= n1 ^ 8;
    if (x2 < n2) {
        S s = {x5, {x0, x4}, n0};
        x1 += s.f0;
        x1 = x1 * 33 + s.f1[0];
        x1 += s.f1[1];
        x1 += s.f2;
    } else {
        x1 ^= (x5 + n0) & (x2 ^ x0);
    }
    out1[x0] = x4;
    out2[x0] = x5;
    out3[x0] = x1;
}
