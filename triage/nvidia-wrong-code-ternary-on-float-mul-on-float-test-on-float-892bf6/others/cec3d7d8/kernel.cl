kernel void k(global float *out, global const float *in) {
    out[0] = in[4] > -0.0f ? in[4] : -0.0f;
}
