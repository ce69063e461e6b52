kernel void k(global int *out, global const int *in) {
    out[0] = (uchar)(in[0] >> 24) + 65280 + ((in[0] >> 8) << 16);
}
