kernel void k(global float2 *out) {
    out[0] = erf((float2)(-INFINITY));
}
