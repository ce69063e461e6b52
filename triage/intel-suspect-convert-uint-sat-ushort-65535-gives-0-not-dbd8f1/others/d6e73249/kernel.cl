kernel void k(global short *out) {
    out[0] = convert_short_sat(-52);
}
