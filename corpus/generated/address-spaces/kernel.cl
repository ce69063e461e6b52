__attribute__((noinline)) ulong helper0(long n0, long n1, global volatile long *p0, private volatile long *p1) {
    ulong x = 7;
    p0[(ulong)n0 % 3] ^= n0 ^ (long)(n1 != n1);
    p1[0] ^= n1 + -1;
    if ((n1 + -1) & 4)
        p1[2] = n1 ^ (long)(p0[2] == n0);
    else
        x += (n0 ^ n1) / -272;
    private volatile long *p2 = (private volatile long *)((private volatile char *)p1 + 0 * 8L);
    p2[(ulong)(n0 >> 5) % 5] ^= p1[(ulong)n1 % 5] - n1;
    x ^= n0;
    return x;
}

ulong helper1(long n0, global long *p0, uint n1, local long *p1) {
    ulong x = 45;
    p0[(ulong)(n0 ^ 1) % 3] ^= -p0[(ulong)n0 % 3];
    p1[n1] = p0[2] / -208;
    barrier(CLK_LOCAL_MEM_FENCE);
    x += p1[(n1 + 3) % 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    global long *p2 = n0 <= p0[(ulong)(n0 ^ 4) % 3] ? (global long *)((global char *)p0 + 0 * 8L) : p0;
    p2[(ulong)n0 % 3] ^= (long)((ulong)p0[(ulong)n0 % 3] * n0);
    p0[(ulong)(n0 ^ 2) % 3] = -p0[(ulong)n0 % 3];
    n0 = (0L ^ (uint)get_global_id(0)) % 4 != 0 && n0 % 3 != 1 ? p2[(ulong)n0 % 3] ^ (n0 ^ (long)(p0[1] != p2[0])) : n0 ^ (long)(p0[1] != p2[0]);
    x = x * 33 + n0;
    return x;
}

kernel void k(local long *scratch, global const long *in0, global const long *in1, global const long *in2, global long *out0, long n, global long *out1, global long *out2, global ulong *out3, global ulong *out4) {
    uint x0 = (uint)get_global_id(0) - (uint)get_global_offset(0);
    ulong x1 = x0;
    ulong x2 = 0;
    uint x3 = get_local_id(0);
    long x4 = in0[x0];
    long x5 = in1[x0];
    long x6 = in2[x0];
    global long *p = (global long *)((global char *)out0 + x0 * 4 * 8L);
    p[3] ^= x6 ^ x5;
    long a[5] = {x5, x4, 359, x3};
    barrier(CLK_GLOBAL_MEM_FENCE);
    switch ((int)((ulong)(p[x3] >> 29) % 5) * 3) {
    case 6: {
        ulong x7 = helper0(x4, x6 | 1048575, p + x3, (private long *)((private char *)&a[0] + x3 * 8L));
        x2 = x2 * 5 + x7;
        break;
    }
    case 9:
        x2 += (n ^ x0) & 2 ? p[2] % 7372760982727816343L : -1871507446654750724L;
        x5 &= -2251799813685249L;
        break;
    }
    x6 ^= p[x3] >> 29;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE);
    barrier(CLK_LOCAL_MEM_FENCE);
    ulong x8 = helper1(x6 ^ x5, p + 1, x3, &scratch[0]);
    scratch[x3] = x6 >= -5111811244054244386L ? x0 : p[1];
    barrier(CLK_LOCAL_MEM_FENCE);
    x2 ^= scratch[(x3 + 1) % 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    x5 ^= 21L >> 45;
    out1[x0] = x5;
    out2[x0] = x6;
    x1 += a[0];
    x2 += a[4];
    x2 = x2 * 31 + x8;
    out3[x0] = x1;
    out4[x0] = x2;
}
