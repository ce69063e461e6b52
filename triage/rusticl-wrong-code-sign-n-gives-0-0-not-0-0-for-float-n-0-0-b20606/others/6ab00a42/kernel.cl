kernel void k(global float *out, float n) {
    out[0] = max(-0.0f, n);
}
