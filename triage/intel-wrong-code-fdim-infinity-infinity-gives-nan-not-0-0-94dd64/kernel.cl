kernel void k(global float *out) {
    out[0] = fdim(INFINITY, INFINITY);
}
