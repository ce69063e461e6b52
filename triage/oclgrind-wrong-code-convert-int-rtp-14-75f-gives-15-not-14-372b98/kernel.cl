kernel void k(global int *out) {
    out[0] = convert_int_rtp(-14.75f);
}
