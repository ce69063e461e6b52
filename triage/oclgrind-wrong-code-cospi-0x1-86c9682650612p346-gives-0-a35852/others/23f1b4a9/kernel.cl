kernel void k(global float *out) {
    out[0] = tanpi(1.0f);
}
