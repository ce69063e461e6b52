kernel void k(global const uchar *restrict in0, global const uchar *restrict in1, global const char *restrict in2, global uint *restrict out0, long n, constant uint *restrict in3, global ulong *restrict out1) {
    uint x0 = get_global_id(0);
    ulong x1 = x0;
    uchar x2 = in0[x0];
    global uint *p = out0 + x0 * 3;
    p[in1[x0] % 3u] ^= x2 ^ (uint)(in1[x0] != in2[x0]);
    x1 ^= in3[x0];
    char a0[7] = {p[1], 1, p[0], in1[x0], in2[x0], in1[x0], 11};
    char a1[9];
    for (int i0 = 0; i0 < 9; i0++)
        a1[i0] = x2 ^ i0;
    char x3 = a1[5];
    for (int i1 = 0; i1 < 8; i1++)
        a1[i1] = in3[i1];
    char a2[4] = {x2, a1[(ulong)(n ^ 5) % 9], x3, x3};
    uchar x4 = p[(x3 >> 1) % 3u] + 3;
    uint x5 = 0;
    while (x4) {
        x4 <<= 1;
        x5++;
    }
    if ((a1[7] + x0) & 1) {
        switch ((int)((uchar)(uint)a2[x2 & 3] % 4u) * 3) {
        case 9:
            x1 ^= (uint)get_work_dim();
            a0[4] += (char)(p[0] << 10) << (x5 + a2[in1[x0] & 3]);
            break;
        default:
            if (x2 & 1)
                break;
            a1[x3 % 9u] &= a1[7] + x0;
            break;
        case 3:
            a1[x0 % 9] = x0 + x3;
        case 6:
            a1[in1[x0] % 9u] ^= 8;
            break;
        }
        x1 = x1 * 3 + ((a2[(in1[x0] >> 5) & 3] + 14) & a1[x5 % 9]);
    } else {
        x1 ^= x0 + in1[x0];
    }
    x1 += a0[0];
    x1 += a0[6];
    x1 += a1[0];
    x1 += a1[8];
    x1 = x1 * 31 + a2[0];
    x1 = x1 * 31 + a2[3];
    out1[x0] = x1;
}
