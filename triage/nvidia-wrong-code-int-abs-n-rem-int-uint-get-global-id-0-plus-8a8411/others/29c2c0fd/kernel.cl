kernel void k(global long *out, global const long *in, long n) {
    out[0] = (long)abs(n) < 0 ? 1 : in[0];
}
