kernel void k(global float *out, float n) {
    out[0] = fabs(min(fabs(n), -0.0f));
}
