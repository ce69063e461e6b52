typedef struct { char f0; } S;

ulong helper0(int n) {
    ulong x = 186;
    n ^= convert_int_sat_rte((uchar)n);
    x += n;
    return x;
}

ulong helper1(ulong n) {
    ulong x0 = 911;
    ulong x1 = helper0(n & 1 ? n : n);
    ulong x2 = helper0(x1 & 1 ? x1 : -12);
    x0 = x0 * 3 + x1;
    x0 ^= x2;
    return x0;
}

__attribute__((noinline)) ulong helper2(ulong n, S args) {
    ulong x0 = 1;
    ulong x1 = helper1(8UL << 5);
    x0 ^= n;
    x0 += args.f0;
    x0 ^= x1;
    return x0;
}

ulong helper3(uchar n, S args) {
    ulong x = 128;
    args.f0 &= as_int((uint)n);
    x = x * 5 + args.f0;
    return x;
}

ulong helper4(uchar n0, uint n1, S args, uint n2, local int *p) {
    ulong x = 20;
    p[n2] = as_int(n1);
    barrier(CLK_LOCAL_MEM_FENCE);
    x = x * 31 + p[(n2 + 1) % 16];
    switch (~n0 % 4u) {
    case 2:
        n0 -= n1 ^ n0;
        n1 = (n0 ^ ((&p[0])[n1 % 16] >> 3)) >> 1;
    case 3:
        x += n1 + (&p[0])[11];
        break;
    }
    n1 = n1 + (((&p[0])[n1 & 15] % 2u == 0 ? 114u : n1) >> 3);
    barrier(CLK_LOCAL_MEM_FENCE);
    args.f0 &= n1;
    x += n1;
    x = x * 5 + args.f0;
    return x;
}

kernel void k(global const uchar *in0, global const uchar *in1, uchar n0, ulong n1, S args, constant ulong *in2, global ulong *out) {
    local int tile[16];
    uint x0 = get_global_id(0);
    ulong x1 = x0;
    uint x2 = get_local_id(0);
    uchar x3 = in0[x0];
    uchar x4 = in1[x0];
    x1 += args.f0;
    x1 = x1 * 5 + args.f0;
    args.f0 ^= x3 ^ 117;
    x1 += in2[x0];
    ulong x5 = ((x3 ^ in2[x2]) << 11) >> ((x0 <= x4 ? (uint)get_group_id(0) + args.f0 : n1) + (x0 & 4 ? ~x4 : x4));
    ulong x6 = helper2(n0 ^ x5, args);
    tile[x2] = x5 + 5;
    barrier(CLK_LOCAL_MEM_FENCE);
    x1 += tile[(x2 + 1) % 16];
    barrier(CLK_LOCAL_MEM_FENCE);
    if ((in2[n1 & 15] ^ n1) & 4) {
        x1 = x1 * 3 + ((x5 ^ (ulong)(x3 == x3)) << 58);
        uint a[7] = {args.f0, x0, x4};
        switch ((x0 ^ x5) & 7) {
        default: {
            ulong x7 = helper3(x2 + x6, args);
            x4 = (x0 >> x2) ^ (args.f0 + x6);
            x1 = x1 * 33 + x7;
        }
        case 4: {
            uint x8 = convert_uint_rte(n1);
            x1 = x1 * 31 + x8;
            break;
        }
        case 5:
            x4 += convert_uchar_rtn((uchar)x5) << 1 << 6;
        }
        x1 += a[0];
        x1 = x1 * 33 + a[6];
    }
    x3 = x3 << 1;
    ulong x9 = helper4(x0 ^ x2, (int)((uint)args.f0 << x3), args, x2, &tile[0]);
    ulong x10 = helper4(~x4, (int)((uint)args.f0 << x3), args, x2, &tile[0]);
    x1 ^= x6;
    x1 = x1 * 31 + x9;
    x1 ^= x10;
    out[x0] = x1;
}
