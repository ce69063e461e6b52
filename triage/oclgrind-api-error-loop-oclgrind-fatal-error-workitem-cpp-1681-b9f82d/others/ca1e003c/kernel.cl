kernel void k(global int *out, global const int *in, int n) {
    out[0] = (int)((uint)(in[0] | 1) * n) / (in[0] | 1) == n;
}
