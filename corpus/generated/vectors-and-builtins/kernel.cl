constant long lut[2] = {2868889319064239159L, 405};

kernel void k(global const int *in0, global const int *in1, global const long *in2, global int *out0, int n, global long *out1, global ulong *out2) {
    uint x0 = get_global_id(0);
    ulong x1 = x0;
    int x2 = in1[x0];
    long x3 = in2[x0];
    global int *p = out0 + x0 * 4;
    p[3] ^= mad24(in0[x0] >> 17, x2 >> 17, x2);
    x1 = x1 * 5 + lut[0];
    long x4 = p[x0] % 4u == 1 ? x3 : x2;
    x3 |= (int)((uint)in0[x0] * x2);
    x4 |= -99;
    vstore2((int2)(clz(7941530891026061457L)) ^ (int2)(57, 926), 0, p + x0 % 3);
    x3 ^= (x3 + x4) | abs((long)x2);
    p[x0] = x2 >= (uint)get_global_id(0) ? vload2(0, p + (x4 & 1)).x : x2;
    if (add_sat((int)get_global_offset(0), (int)x4) & 1) {
        int x5 = vload2(0, p + 0).x;
        for (int i0 = 0; i0 < 3; i0++) {
            if (x3 % 3 != 1)
                p[i0] = hadd(vload2(0, p + 2).y, in0[x0]);
        }
        for (int i1 = 0; i1 < 8; i1 += 2UL) {
            if (x2 & 1)
                continue;
            x5 |= rotate(lut[(x0 >> 3) & 1], lut[0]);
            int a[8] = {p[x0], vload4(0, p).z, x3, 24, n, x5, x4, x5};
            for (int i2 = 0; i2 < 8; i2++)
                x1 = x1 * 3 + a[i2];
        }
    }
    x3 = (x3 - 1517058537786425439L) ^ (long)(int)x3;
    out1[x0] = x3;
    out2[x0] = x1;
}
