kernel void k(global uint *out, global const uint *in) {
    out[0] = in[(uint)get_global_id(0) >> 0];
}
