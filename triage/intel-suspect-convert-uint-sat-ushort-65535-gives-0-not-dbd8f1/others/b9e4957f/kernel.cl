kernel void k(global long *out) {
    out[0] = convert_long_sat(-1L);
}
