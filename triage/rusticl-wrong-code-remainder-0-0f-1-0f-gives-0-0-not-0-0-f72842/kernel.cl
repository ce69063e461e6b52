kernel void k(global float *out) {
    out[0] = remainder(0.0f, 1.0f);
}
