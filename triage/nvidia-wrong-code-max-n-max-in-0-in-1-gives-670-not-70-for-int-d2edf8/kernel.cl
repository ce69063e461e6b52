kernel void k(global int *out, global const int *in, int n) {
    out[0] = max(n, max(in[0], -in[1]));
}
