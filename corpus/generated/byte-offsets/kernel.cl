ulong4 helper(long4 n0, char n1, private ulong *p0, global char *p1, global char *p2) {
    ulong x = 12;
    ulong4 v0 = (ulong4)(1);
    p0[0] ^= p0[0] ^ n1;
    x ^= p1[0];
    x = x * 31 + p2[n1 % 3u];
    long4 v1 = n0 ^ (long4)(n1);
    p2[2] /= v1.w;
    v0 ^= convert_ulong4(n0);
    x = x * 31 + n1;
    v0 = v0 * 3UL + convert_ulong4(v1);
    return v0 + (ulong4)(x);
}

kernel void k(global const ulong4 *in0, global const ulong *in1, global const ulong *in2, global char *out0, int n0, ulong n1, ulong n2, global ulong4 *out1, global ulong *out2, global ulong *out3, global ulong4 *out4) {
    uint x0 = ((uint)get_global_id(2) * (uint)get_global_size(1) + (uint)get_global_id(1)) * (uint)get_global_size(0) + (uint)get_global_id(0);
    ulong x1 = x0;
    ulong4 v0 = (ulong4)(0);
    uint x2 = ((uint)get_local_id(2) * (uint)get_local_size(1) + (uint)get_local_id(1)) * (uint)get_local_size(0) + (uint)get_local_id(0);
    local int tile[2];
    ulong4 v1 = in0[x0];
    ulong x3 = in1[x0];
    ulong x4 = in2[x0];
    global char *p = (global char *)((global char *)out0 + x0 * 3 * 1L);
    p[x0 % 3] ^= convert_char_rtn((long)x0);
    long x5 = p[x2] ^ (long)(x4 * x0 != 21);
    if (convert_char_sat((ulong)x5) % 4u == 0) {
        x4 ^= x5;
    } else {
        for (int i = n2; i >= 0; i--) {
            x1 = x1 * 31 + convert_ulong_sat_rtz(x3);
            x1 = x1 * 3 + i;
        }
        switch ((ulong)-x5 % 8) {
        case 2: {
            ulong4 v2 = helper((long4)(x4) & (long)x2, x4 * p[x2], &x3, (global char *)((global char *)p + 0 * 1L), (global char *)((global char *)p + 0 * 1L));
            v0 = v0 * 3UL + v2;
        }
        default:
            v1 += convert_ulong4((int4)(x4));
            break;
        }
    }
    tile[x2] = x5 & 2 ? x4 : p[n0 % 3u];
    barrier(CLK_LOCAL_MEM_FENCE);
    x1 = x1 * 5 + tile[1 - x2];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out1[x0] = v1;
    out2[x0] = x4;
    x1 ^= x3;
    out3[x0] = x1;
    out4[x0] = v0;
}
