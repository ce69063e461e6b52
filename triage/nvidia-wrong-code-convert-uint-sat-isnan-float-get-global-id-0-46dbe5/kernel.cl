kernel void k(global uint *out) {
    out[0] = convert_uint_sat(isnan((float)get_global_id(0)) + -1.0f);
}
