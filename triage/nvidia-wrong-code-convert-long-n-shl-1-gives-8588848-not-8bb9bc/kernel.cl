kernel void k(global long *out, uint n) {
    out[0] = convert_long(n) << 1;
}
