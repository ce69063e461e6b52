kernel void k(global const float2 *in, global float2 *out) {
    out[0] = in[1] < in[0] ? -convert_float2(-(in[0] >= in[3])) : (float2)(1.0f);
    out[1] = isnan(in[0]) ? in[0] : convert_float2((int2)(0));
}
