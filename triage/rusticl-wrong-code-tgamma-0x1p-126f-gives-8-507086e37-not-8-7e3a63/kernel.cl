kernel void k(global float *out) {
    out[0] = tgamma(0x1p-126f);
}
