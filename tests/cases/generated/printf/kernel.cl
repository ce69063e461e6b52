typedef struct { uint f0; ushort f1[9]; } S;

uint helper(int n0, short n1, private uint *p0, private const uint *p1, S args) {
    uint x = 3;
    p0[0] ^= p0[0] | 28;
    x = x * 3 + p1[0];
    if (n1 & 4)
        return x;
    S s = args;
    x = x * 33 + n0;
    x = x * 31 + n1;
    x = x * 3 + args.f0;
    for (int i0 = 0; i0 < 9; i0++)
        x += args.f1[i0];
    x += s.f0;
    for (int i1 = 0; i1 < 9; i1++)
        x = x * 33 + s.f1[i1];
    return x;
}

kernel void k(global const uint *in0, global const int *in1, global const short *in2, global short *out0, short n0, S args, int n1, global uint *out1) {
    local uint tile[8];
    uint x0 = get_global_id(0);
    uint x1 = x0;
    uint x2 = get_local_id(0);
    uint x3 = in0[x0];
    int x4 = in1[x0];
    global short *p = out0 + x0 * 8;
    p[x2] ^= x3 + x0;
    x1 += args.f1[x0];
    x1 = x1 * 3 + args.f1[x0];
    x1 = x1 * 3 + args.f0;
    uint x5 = (x3 ^ x4) | args.f0;
    x1 = x1 * 5 + (max(in2[x0], (short)x2) ^ 511);
    x1 ^= ((short)x5 ^ n0) % 64;
    uint x6 = max((0xf7ffffffu < 8 ? p[0xf7ffffffu] : x0) - x5, x2 ^ (uint)(1u >= p[4]));
    x3 -= x3 ^ x5 ^ (x2 ^ (uint)(1u >= p[4]));
    for (int i0 = 0; i0 < (int)(p[(x4 >> 5) & 7] % 7u); i0 += n1) {
        if (add_sat(x6, 104u) >= x6) {
            uint x7 = helper(x3, x3 + x0, &x5, &x2, args);
            uint x8 = helper((int)(short)x6, x3 + x0, &x5, &x2, args);
            args.f0 /= 4;
            x1 = x1 * 5 + x7;
            x1 = x1 * 3 + x8;
        }
        if (x0 == 0)
            printf("%9i|%.4x|%+.4d|\n", (int)(x6 - 2147483647), x3 % (x0 | 1), i0 >> 4);
    }
    tile[x2] = in2[x0];
    barrier(CLK_LOCAL_MEM_FENCE);
    x1 ^= tile[(x2 + 1) % 8];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[x2] = min(x3, 2u);
    barrier(CLK_LOCAL_MEM_FENCE);
    x1 ^= tile[(x2 + 2) % 8];
    for (int i1 = 0; i1 != 3; i1++) {
        if ((x2 ^ (uint)(x2 != x6)) >= x4) {
            if (x0 == 0)
                printf("%10.3s|%+12d|\n", "two words", i1 ^ n0);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (x0 == 0)
        printf("%x|%c|\n", x5, (int)(x0 + 74));
    short a0[4] = {x3 + p[x0]};
    short a1[4] = {0};
    do {
        for (int i2 = 0; i2 < 4; i2++)
            a1[i2] = a0[i2] | a1[i2];
    } while (a1[0] != a0[0]);
    if (x0 == 0)
        printf("%d|\n", (int)(x2 ^ (in2[x0] < a1[x3 & 3])));
    x1 ^= x5;
    for (int i3 = 0; i3 < 4; i3++)
        x1 = x1 * 33 + a0[i3];
    for (int i4 = 0; i4 < 4; i4++)
        x1 += a1[i4];
    out1[x0] = x1;
}
