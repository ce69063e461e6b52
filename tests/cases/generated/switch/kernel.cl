kernel void k(global int *out0, global const char *in0, global const char *in1, global const char *in2, global char *out1, long n0, char n1, char n2, uint n3, global char *out2, global ulong *out3) {
    uint x0 = get_global_id(0);
    ulong x1 = x0;
    uint x2 = get_local_id(0);
    global int *p0 = out0 + (uint)get_group_id(0) * 2;
    char x3 = in0[x0];
    char x4 = in1[x0];
    global char *p1 = (global char *)((global char *)out1 + x0 * 3 * 1);
    p1[2] ^= x4 - 5;
    char x5 = (char)(1 - in2[x0]);
    x1 = x1 * 3 + in2[x0];
    if ((x3 >> 6) >= x5) {
        x4 = p1[x2 % 3] & x5;
        switch ((int)((n1 - x4) % 8u) * 3) {
        default:
            x5 += n1 / (char)(x5 | 1);
            p1[x5 % 3u] -= (char)(x5 / x0);
        case 6:
            x3 = (x3 | in2[x0]) - n1;
            break;
        }
        char x6 = n2;
        while (x6 < (x3 & 1)) {
            x6++;
            x5 = x3 | x5;
            x1 += p1[1] / -128 - ((n0 + x2) ^ x6);
            x5 ^= 9 ^ (uint)get_global_id(0);
        }
    } else {
        if (x2 >= n3)
            return;
    }
    out2[x0] = x5;
    out3[x0] = x1;
}
