kernel void k(global long *out) {
    out[0] = mad_sat(0L, -7523954329027786927L, 0L);
}
