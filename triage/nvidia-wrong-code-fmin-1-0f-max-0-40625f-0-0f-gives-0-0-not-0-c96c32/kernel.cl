kernel void k(global float *out) {
    out[0] = fmin(1.0f, max(-0.40625f, -0.0f));
}
