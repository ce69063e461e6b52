kernel void k(global uint *out, int n) {
    out[0] = convert_uint_sat((int)abs(n));
}
