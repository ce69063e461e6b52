ulong helper(short n) {
    ulong x0 = 0x90716a21618a23bfUL;
    if (n & 4)
        return x0;
    n += min((short)((uint)get_global_offset(0) / 28), (short)17) * (popcount(n) / 5);
    uint x1 = (uint)n;
    if (n & x1 & 4) {
        x1 -= mad_hi(x1 - 7, x1, (uint)n);
        x0 = x0 * 31 + (ulong)(short)~x1;
        ulong a[7][2] = {{x1, n}, {x1, n}, {x1, x1}, {n, x1}, {n, x1}, {x1, n}, {x1, x1}};
        x0 = x0 * 3 + a[0][0];
        x0 += a[0][1];
        x0 = x0 * 3 + a[6][0];
        x0 += a[6][1];
    }
    return x0;
}

kernel void k(global const ulong *in0, global const uint *in1, global const ulong *in2, ulong n0, short n1, constant ulong *in3, uint n2, global ulong *out0, global uint *out1, global ulong *out2) {
    uint x0 = ((uint)get_global_id(2) * (uint)get_global_size(1) + (uint)get_global_id(1)) * (uint)get_global_size(0) + (uint)get_global_id(0);
    ulong x1 = x0;
    ulong x2 = in0[x0];
    uint x3 = in1[x0];
    ulong x4 = in2[x0];
    x1 ^= in3[0];
    short x5 = (x4 + 8192) ^ (short)(popcount((short)-2) && x2);
    x5 ^= (x4 + 8192) ^ (short)(popcount((short)-2) && x2);
    if (min((uint)x2, 0x3fffffu) % 3 != 1) {
        ulong x6 = helper(x5 << 11);
        x1 = x1 * 5 + x6;
    } else {
        x4 = popcount(x4 >= (uint)get_global_size(2) ? x4 : x2);
        x1 = x1 * 5 + mad_hi((short)get_local_size(0), (short)get_work_dim(), x5) * (9 << 456);
    }
    uint a[3] = {x3, x4, x2};
    x3 += min((uint)x2, 0x3fffffu);
    uint x7 = convert_uint(mad_hi((ulong)x3, x2, 0x25f25452b9e662dfUL));
    x2 += x5 | x2;
    if (((7 * -32768) ^ x0) % 4 == 0) {
        if (x0 == n2)
            return;
        x5 |= 301;
    } else {
        ulong x8 = (x5 | x2) & 8;
        x1 ^= x8;
    }
    out0[x0] = x2;
    out1[x0] = x3;
    x1 = x1 * 3 + x5;
    x1 = x1 * 33 + a[0];
    x1 ^= a[2];
    x1 = x1 * 3 + x7;
    out2[x0] = x1;
}
