kernel void k(global float *out) {
    out[0] = sin(0.0f);
}
