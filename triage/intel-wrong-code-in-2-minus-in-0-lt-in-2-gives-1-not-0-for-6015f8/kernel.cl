kernel void k(global int *out, global const int *in) {
    out[0] = in[2] - ~in[0] < in[2];
}
