kernel void k(global float *out) {
    out[0] = half_sin(0.0f);
}
