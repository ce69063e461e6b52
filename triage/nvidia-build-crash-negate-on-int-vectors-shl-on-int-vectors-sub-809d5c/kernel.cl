kernel void k(global int2 *out, int2 n, global const int2 *in) {
    out[0] = -(((in[0] << 1) - ((int2)(0) < n)) >> 31);
}
