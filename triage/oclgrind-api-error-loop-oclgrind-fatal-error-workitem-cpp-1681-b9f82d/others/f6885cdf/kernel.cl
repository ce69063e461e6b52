kernel void k(global int *out, global const int *in) {
    out[0] = in[0] < 0 ? -in[0] : in[0];
}
