kernel void k(global long *out) {
    out[0] = add_sat((-9223372036854775807L - 1), (-9223372036854775807L - 1));
}
