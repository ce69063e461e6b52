#pragma OPENCL FP_CONTRACT OFF

kernel void k(global const float *in0, global const float *in1, int n0, float n1, constant int *in2, int n2, global uint *out0, global uint *out1) {
    uint x0 = get_global_id(0);
    uint x1 = x0;
    uint x2 = 0;
    float x3 = in1[x0];
    x1 += in2[0];
    float x4 = trunc(n1 * x3);
    if (in2[x0 & 15] % 2u == 0) {
        x1 ^= rhadd(convert_char_sat(in0[x0]), convert_char_sat(x4)) >> (convert_char_sat(in0[x0]) ^ (char)(n0 <= x0));
        for (long i = 0; i < n2; i += 2) {
            if ((ushort)x0 % 3u == 1)
                x2 += convert_int_sat(maxmag(x4, x4));
            x1 += (uint)i;
        }
    } else {
        float x5 = in0[x0] + 0.5f + x3 + -6.6666665f;
        x1 = x1 * 31 + as_uint(x5);
    }
    out0[x0] = x1;
    out1[x0] = x2;
}
