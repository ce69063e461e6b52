kernel void k(global long *out) {
    out[0] = mad_sat(1L, -8L, 0L);
}
