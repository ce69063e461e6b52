kernel void k(global float16 *out, global const float16 *in) {
    out[0] = cos(in[0]);
}
