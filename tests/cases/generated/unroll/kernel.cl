ulong helper(uchar n0, long n1, uint n2) {
    ulong x = 0xa6ea61caf6b242aUL;
    x ^= 168229 ^ n1;
    #pragma unroll
    for (int i = 0; i < 6; i += 3) {
        x += n0 * 136;
        x = x * 5 + i;
    }
    x ^= abs_diff(n1, n1) * (n0 - 257L);
    return x;
}

kernel void k(global uint *out0, global const uchar *in0, global const uchar *in1, global const uchar *in2, global long *out1, long n, global uchar *out2, global uchar *out3, global ulong *out4) {
    uint x0 = ((uint)get_global_id(2) * (uint)get_global_size(1) + (uint)get_global_id(1)) * (uint)get_global_size(0) + (uint)get_global_id(0);
    ulong x1 = x0;
    uint x2 = ((uint)get_local_id(2) * (uint)get_local_size(1) + (uint)get_local_id(1)) * (uint)get_local_size(0) + (uint)get_local_id(0);
    global uint *p0 = out0 + (((uint)get_group_id(2) * (uint)get_num_groups(1) + (uint)get_group_id(1)) * (uint)get_num_groups(0) + (uint)get_group_id(0)) * 2;
    uchar x3 = in0[x0];
    uchar x4 = in1[x0];
    uchar x5 = in2[x0];
    global long *p1 = (global long *)((global char *)out1 + x0 * 17 * 8L);
    p1[x2] ^= x2 ^ x3;
    uchar x6 = x5 - 127;
    x1 = x1 * 31 + hadd(clamp((long)get_global_id(1), -686088069820096281L, 4164893357466649686L), (long)x3);
    ulong x7 = helper(x4 % p1[x2], x4 ^ (long)(x0 == x2), x2);
    out2[x0] = x3;
    out3[x0] = x4;
    x1 += x5;
    x1 += x6;
    x1 += x7;
    out4[x0] = x1;
}
