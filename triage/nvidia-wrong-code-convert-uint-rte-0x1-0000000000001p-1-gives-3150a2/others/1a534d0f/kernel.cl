kernel void k(global uint *out) {
    out[0] = convert_uint_sat_rte(0x1.0000000000001p-1);
}
