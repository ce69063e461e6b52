kernel void k(global ulong *out) {
    out[0] = convert_ulong((uchar)255);
}
