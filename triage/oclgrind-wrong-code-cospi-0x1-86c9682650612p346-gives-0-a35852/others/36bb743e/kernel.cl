kernel void k(global float *out) {
    out[0] = cospi(0x1.2e2ebep48f);
}
