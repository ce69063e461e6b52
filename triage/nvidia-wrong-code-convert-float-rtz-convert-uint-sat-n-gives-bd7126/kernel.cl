kernel void k(global uint *out, float n) {
    out[0] = convert_float_rtz(convert_uint_sat(n));
}
