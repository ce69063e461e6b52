kernel void k(global uint *out, uint n) {
    out[0] = convert_uint_sat(2147483647 + 254L * (char)n + 7L * (char)(n + 1));
}
