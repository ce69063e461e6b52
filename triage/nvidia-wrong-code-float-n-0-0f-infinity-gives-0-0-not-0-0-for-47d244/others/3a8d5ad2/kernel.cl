kernel void k(global const float3 *in, global float3 *out) {
    out[0] = in[0] > (float3)(0.0f) ? copysign(in[0], (float3)(0.0f)) : (float3)(1.0f);
    out[0] = -convert_float3(-(in[0] > (float3)(0.0f)));
}
