kernel void k(global long *out) {
    out[0] = mad_sat(3L, 5294794242722265317L, 0L);
}
