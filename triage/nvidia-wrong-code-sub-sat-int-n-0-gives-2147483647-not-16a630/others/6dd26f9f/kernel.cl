kernel void k(global uint *out, uint n) {
    out[0] = convert_uint_sat((int)-n);
}
