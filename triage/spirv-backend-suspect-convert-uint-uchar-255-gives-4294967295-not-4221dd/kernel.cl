kernel void k(global uint *out) {
    out[0] = convert_uint((uchar)255);
}
