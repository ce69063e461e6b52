kernel void k(global float *out, float n) {
    out[0] = 0 < as_uint(-n);
}
