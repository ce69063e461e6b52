kernel void k(global float *out) {
    out[0] = tan(0.0f);
}
