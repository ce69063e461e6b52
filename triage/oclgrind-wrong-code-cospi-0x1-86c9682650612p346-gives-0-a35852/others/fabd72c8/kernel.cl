kernel void k(global float *out) {
    out[0] = sinpi(1.0f);
}
