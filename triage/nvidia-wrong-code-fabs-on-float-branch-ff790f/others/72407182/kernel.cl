kernel void k(global int2 *out, global const float2 *in) {
    out[0] = -fabs(in[0]) <= (float2)(0.0f);
}
