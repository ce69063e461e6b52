kernel void k(global int *out) {
    out[0] = convert_int_rtn(-58.953125f);
}
