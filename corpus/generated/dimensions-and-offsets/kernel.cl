uint helper(int n, private int *restrict p0, private const uint *restrict p1) {
    uint x = 470;
    x = x * 33 + p0[0];
    x = x * 3 + p1[0];
    x += (81 - n * 15) * (p1[0] < n ? p0[0] ^ (ushort)(n < (uint)get_global_id(1)) : p0[0]);
    return x;
}

kernel void k(global const int *restrict in0, global const ushort *restrict in1, global ushort *restrict out0, int n0, int n1, global uint *restrict out1, global uint *restrict out2) {
    uint x0 = ((uint)get_global_id(2) * (uint)get_global_size(1) + (uint)get_global_id(1)) * (uint)get_global_size(0) + (uint)get_global_id(0);
    uint x1 = x0;
    uint x2 = 0;
    int x3 = in0[x0];
    ushort x4 = in1[x0];
    global ushort *p = out0 + x0 * 4;
    p[3] ^= -x4;
    int x5 = x3 >> 9;
    ushort x6 = ~(x5 >> 3) % 14;
    x4 >>= 2;
    uint x7 = helper(x5, &x3, &x0);
    uint x8 = helper(x6 & 4 ? n1 : x7, &x3, &x0);
    ushort a[6][4] = {{get_num_groups(2), x4, x4, x5}, {x8, x4, x5, n0}, {x6, x4, x5, get_global_offset(2)}, {x8, x0, x0, x4}, {x4, x3, p[0], x3}, {x3, x6, p[0], x4}};
    x2 += x3;
    x2 += x7;
    x2 += x8;
    for (int i0 = 0; i0 < 6; i0++) {
        for (int i1 = 0; i1 < 4; i1++)
            x2 += a[i0][i1];
    }
    out1[x0] = x1;
    out2[x0] = x2;
}
