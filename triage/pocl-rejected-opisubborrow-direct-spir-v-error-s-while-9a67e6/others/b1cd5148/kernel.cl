kernel void k(global int *out) {
    out[0] = 0 + 0;
}
