kernel void k(global long *out) {
    out[0] = mad_sat(-1L, 1L, (-9223372036854775807L - 1));
}
