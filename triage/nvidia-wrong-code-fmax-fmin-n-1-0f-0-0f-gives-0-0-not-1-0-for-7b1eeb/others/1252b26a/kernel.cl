kernel void k(global float2 *out) {
    out[0] = fmax(fmin((float2)(0.0f) - (float2)(NAN), (float2)(1.0f)), (float2)(0.0f));
}
