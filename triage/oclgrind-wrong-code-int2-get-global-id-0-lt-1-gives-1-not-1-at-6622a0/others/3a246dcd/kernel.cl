kernel void k(global uint2 *out, global const uint2 *in) {
    out[0] = in[0] / (uint2)(0xffffffffu);
}
