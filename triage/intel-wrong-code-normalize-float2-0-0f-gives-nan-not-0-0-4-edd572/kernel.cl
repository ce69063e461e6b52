kernel void k(global float2 *out) {
    out[0] = normalize((float2)(0.0f));
}
