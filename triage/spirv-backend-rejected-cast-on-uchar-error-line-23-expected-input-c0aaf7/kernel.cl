kernel void k(global uchar *out) {
    out[0] = convert_uchar((char)0);
}
