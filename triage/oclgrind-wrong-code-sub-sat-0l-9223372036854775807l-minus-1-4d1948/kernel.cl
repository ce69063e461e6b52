kernel void k(global long *out) {
    out[0] = sub_sat(0L, (-9223372036854775807L - 1));
}
