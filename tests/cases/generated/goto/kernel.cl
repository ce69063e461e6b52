typedef struct { char f0; char f1; } S;

ulong helper(char n, private const ulong *p0) {
    ulong x0 = 336;
    x0 += p0[0];
    n += (p0[0] ^ n) % 107;
    uchar x1 = (uchar)(char)((n + 2) ^ n);
    private const ulong *p1 = p0[0] & 1 ? (private const ulong *)((private const char *)p0 + 0 * 8L) : p0;
    x0 ^= p1[0];
    x0 ^= x1;
    return x0;
}

kernel void k(global const char *restrict in0, global const ulong *restrict in1, global const char *restrict in2, global char *restrict out0, uchar n0, ulong n1, S args, global char *restrict out1, global ulong *restrict out2, global ulong *restrict out3) {
    uint x0 = get_global_id(0);
    ulong x1 = x0;
    ulong x2 = 0;
    char x3 = in0[x0];
    ulong x4 = in1[x0];
    global char *p = (global char *)((global char *)out0 + x0 * 3 * 1L);
    x2 += p[x0 % 3];
    x2 += args.f1;
    x1 ^= args.f0;
    x2 ^= args.f0;
    char x5 = (x3 - (p[0] + p[n0 % 3u])) ^ (char)(((n0 ^ x0) & 2 ? x3 / 119 : args.f0) > (p[x4 % 3] ^ in2[x0]));
    x2 ^= x0 ^ -((uint)get_global_id(0) - x4);
    {
        ulong x6 = helper(x0 | x3, &n1);
        if ((n0 ^ x0) & 2)
            goto skip1;
        x5 ^= (char)get_global_id(0);
        x1 += x6;
    }
    skip1:;
    out1[x0] = x5;
    out2[x0] = x1;
    out3[x0] = x2;
}
