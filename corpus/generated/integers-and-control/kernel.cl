#pragma OPENCL FP_CONTRACT OFF
typedef struct { char f0; } S0;
typedef struct { char f0; } S1;
typedef struct { S0 f0; S1 f1; } S2;

kernel void k(global const float *in0, global const float *in1, global const ulong *in2, global float *out0, ulong n0, long n1, S2 args, global long *out1, long n2, global uchar *out2, global ulong *out3, global ulong *out4) {
    uint x0 = ((uint)get_global_id(2) * (uint)get_global_size(1) + (uint)get_global_id(1)) * (uint)get_global_size(0) + (uint)get_global_id(0);
    ulong x1 = x0;
    ulong x2 = 0;
    float x3 = in1[x0];
    global float *p = out0 + x0 * 3;
    p[x0 % 3] += -x3;
    x1 += args.f1.f0;
    x2 ^= args.f1.f0;
    args.f1.f0 ^= in2[x0] - convert_ulong_sat(vload2(0, p).x);
    float x4 = 11.359375f * (convert_ulong_sat(vload2(0, p + 1).y) & 4 ? (float)get_local_size(0) : x3);
    uchar x5 = n1 ^ x0;
    vstore2(((float2)(args.f0.f0) + x4) * (float2)(get_group_id(1)), 0, p + (x0 & 1));
    x1 = x1 * 5 + as_uint(convert_long_sat(vload3(0, p).z) & 2 ? (float)n1 * p[0] : x4);
    int x6 = (uint)get_global_size(0) * (uint)get_global_size(1) * (uint)get_global_size(2);
    for (long i0 = (int)x0; i0 < n2; i0 += x6)
        out1[i0] = convert_long_sat(vload2(0, p).x);
    float x7 = -0.50000006f + (-4.25f - 0.125f - x4);
    int x8 = (int)(x0 % 6);
    while (x8 > 0) {
        x8--;
        vstore3(vload3(0, p) * (float3)(args.f0.f0) * x7, 0, p);
        if (x5 & convert_long_sat(x7) & 1) {
            for (int i1 = (int)(x5 % 3u); i1 >= 0; i1--) {
                uchar x9 = x0 * x5;
                x7 += 0.4f * in0[x0];
                x1 = x1 * 33 + x9;
            }
            x7 += x7 + x4 + (x7 + vload2(0, p).x);
        }
        for (int i2 = 0; i2 != 2; i2++) {
            switch (x5 & 17 & 3) {
            case 2:
            case 3: {
                long a[4] = {i2, -3, x8, x5};
                for (int i3 = 0; i3 < 4; i3++)
                    x1 = x1 * 5 + a[i3];
                break;
            }
            case 0:
                args.f1.f0 += (char)(ulong)x5;
            default:
                x5 ^= x5 ^ convert_uchar_sat(in0[x0]);
                break;
            }
            x2 += as_uint(((n0 ^ x0) & 4 ? x7 : in0[x0]) + x4 * vload3(0, p).x);
        }
        x1 = x1 * 3 + x8;
    }
    out2[x0] = x5;
    out3[x0] = x1;
    out4[x0] = x2;
}
