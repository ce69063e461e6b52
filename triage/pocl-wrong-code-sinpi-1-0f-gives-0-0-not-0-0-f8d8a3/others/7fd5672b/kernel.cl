kernel void k(global float *out) {
    out[0] = cospi(32.5f);
}
