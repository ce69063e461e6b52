kernel void k(global const uint *in, global uint *out) {
    out[0] = in[get_sub_group_size()];
}
