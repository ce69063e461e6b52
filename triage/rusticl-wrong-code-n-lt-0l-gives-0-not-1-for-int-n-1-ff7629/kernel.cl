kernel void k(global int *out, int n) {
    out[0] = n < 0L;
}
