kernel void k(global float *out, long n) {
    out[0] = n;
}
