kernel void k(global int *out) {
    out[0] = convert_int_sat_rte(0u);
}
