kernel void k(global uint *out, float n) {
    out[0] = convert_uint_rte((float)(uint)n);
}
