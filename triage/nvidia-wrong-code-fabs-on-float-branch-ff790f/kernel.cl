kernel void k(global float *out, float n) {
    if (fabs(n) > -93.0f) {
    } else {
        out[0] = 1.0f;
    }
}
