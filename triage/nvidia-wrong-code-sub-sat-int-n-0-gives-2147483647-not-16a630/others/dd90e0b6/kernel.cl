kernel void k(global int *out, uint n) {
    out[0] = convert_uchar_sat((int)-n);
}
