kernel void k(global long *out) {
    out[0] = mad_sat(2L, -7724691979969794637L, 0L);
}
