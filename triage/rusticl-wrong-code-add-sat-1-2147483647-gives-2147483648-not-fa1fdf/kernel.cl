kernel void k(global int *out) {
    out[0] = add_sat(1, 2147483647);
}
