kernel void k(global uint *out0, global const ushort *in0, global const int *in1, global ushort *out1, int n0, uint n1, uint n2, global int *out2, global ushort *out3, global uint *out4, global uint *out5) {
    uint x0 = get_global_id(0);
    uint x1 = x0;
    uint x2 = 0;
    uint x3 = get_local_id(0);
    global uint *p0 = out0 + (uint)get_group_id(0) * 2;
    ushort x4 = in0[x0];
    int x5 = in1[x0];
    global ushort *p1 = out1 + x0 * 4;
    p1[x3] ^= x3 + 65408;
    ushort x6 = p1[x3] & 4 ? x5 : p1[x3];
    volatile ushort x7 = (x0 << 6) % 78 + 1;
    x7 ^= upsample(x7, p1[x4 & 3]) ^ 6806;
    atomic_and(&p0[(n0 ^ 1) & 1], hadd(47u, (uint)x4));
    x1 += ((x3 ^ 8) % 1630819100) ^ (hadd(x6 & -1151776026, (int)x7) >= mul_hi((int)get_global_id(0), 7));
    volatile ushort x8 = hadd((ushort)(2 >> x5), (ushort)x0);
    x7 = p1[x3] & 4 ? x5 : p1[x3];
    p1[2] <<= 11;
    if (!(x4 <= 4)) {
        if (x3 >= n1) {
            atomic_and(&p0[1], (uint)(x6 - x4));
        } else {
            if (x3 >= n2)
                atomic_and(&p0[n0 % 2u], mul_hi((uint)x6, 7u));
        }
    }
    x1 += (n0 / (ushort)(x7 | 1)) | mul_hi((int)get_global_id(0), 7);
    out2[x0] = x5;
    out3[x0] = x7;
    x1 = x1 * 31 + x8;
    out4[x0] = x1;
    out5[x0] = x2;
}
