kernel void k(global float *out) {
    out[0] = fma(0.0f, 0.0f, 0.0f);
}
