kernel void k(global float *out, float n) {
    out[0] = n / -0.859375;
}
