kernel void k(global uint *out) {
    out[0] = convert_uint_rte(0.5000000000000001);
}
