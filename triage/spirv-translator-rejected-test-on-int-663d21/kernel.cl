kernel void k(global const int *in, global int *out, int n) {
    out[0] = in[0] == 0 || 306 == in[0] || n;
}
