kernel void k(global uint4 *out, global const int3 *in) {
    out[0] = (uint4)(convert_uint3(in[0]) / 24u, 0);
}
