kernel void k(global float *out, float n) {
    out[0] = sign(n);
}
