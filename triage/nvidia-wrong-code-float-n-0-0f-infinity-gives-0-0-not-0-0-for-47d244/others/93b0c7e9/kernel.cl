kernel void k(global float *out, global const float *in) {
    out[0] = -(float)isunordered(-(-in[2]), in[2]);
}
