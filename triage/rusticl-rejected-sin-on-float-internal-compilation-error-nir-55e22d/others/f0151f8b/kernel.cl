kernel void k(global float *out) {
    out[0] = half_cos(0.0f);
}
