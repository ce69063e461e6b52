kernel void k(global long *out, int n) {
    out[0] = mad_sat((long)n, 1L, 0L);
}
