kernel void k(global float *out) {
    out[0] = half_exp2(0.0f);
}
