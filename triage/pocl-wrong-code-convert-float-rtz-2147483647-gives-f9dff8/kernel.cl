kernel void k(global float *out) {
    out[0] = convert_float_rtz(-2147483647);
}
