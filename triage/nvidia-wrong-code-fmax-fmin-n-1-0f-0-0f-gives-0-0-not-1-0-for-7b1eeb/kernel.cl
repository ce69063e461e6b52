kernel void k(global float *out, float n) {
    out[0] = fmax(fmin(n, 1.0f), 0.0f);
}
