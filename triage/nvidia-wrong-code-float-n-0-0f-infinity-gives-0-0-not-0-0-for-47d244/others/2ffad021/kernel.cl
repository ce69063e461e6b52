kernel void k(global float *out, uint n) {
    out[0] = n ? -0.0f : -1.0f;
}
