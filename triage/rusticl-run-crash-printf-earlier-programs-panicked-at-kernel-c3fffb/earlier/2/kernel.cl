typedef struct { volatile char8 f0; private volatile char8 *volatile f1; private volatile char8 *volatile f2; } S;

static ulong helper(private S *p) {
    ulong x0 = 0x1c945327adUL;
    p->f1[0] ^= p->f2[0] % p->f0;
    p->f2[0] ^= convert_char8_sat(convert_float8(p->f0));
    x0 ^= (uint)get_group_id(0) + 21;
    if (convert_ulong_sat((float)p->f2[0].s1) <= p->f0.s3) {
        bool x1 = ((uint)get_group_id(0) << p->f2[0].s3) <= (uint)sizeof(p->f0);
        if (p->f0.s2 % 4u != 1)
            x1 = (int)p->f2[0].s0;
        x0 += (int)x1 % 8;
    }
    char x2 = convert_char_sat((float)p->f0.s6);
    x0 ^= x2;
    return x0;
}

kernel void k(global const char8 *in0, global const float *in1, global const float8 *in2, global ulong *out0, float2 n, constant float *in3, global float *out1, global float8 *out2, global ulong *out3, global ulong2 *out4, global ulong8 *out5) {
    uint x0 = get_global_id(0);
    ulong x1 = x0;
    ulong2 v0 = (ulong2)(0);
    ulong8 v1 = (ulong8)(0);
    char8 v2 = in0[x0];
    float x2 = in1[x0];
    float8 v3 = in2[x0];
    global ulong *p0 = out0 + x0 * 17;
    p0[(x0 ^ 5) % 17] ^= v2.s7 - x0;
    x1 ^= as_uint(in3[2]);
    uchar2 v4 = -(convert_uchar2_sat(v3.s61) << (uchar)3);
    v0 ^= convert_ulong2(as_uint2((float2)(x2, x2)));
    S s0;
    private S *p1 = &s0;
    S s1 = {(char8)(-45), &p1->f0, &p1->f0};
    s0 = s1;
    s1.f1[0] ^= p1->f0 >> (char)9;
    s1.f2[0] ^= as_char8(-as_uchar8(v2));
    ulong x3 = helper(&p1[0]);
    out1[x0] = x2;
    out2[x0] = v3;
    v0 = v0 * 31UL + convert_ulong2(v4);
    v1 = v1 * 3UL + convert_ulong8(p1->f0);
    x1 = x1 * 3 + x3;
    out3[x0] = x1;
    out4[x0] = v0;
    out5[x0] = v1;
}
