kernel void k(global const uint *in) {
    if (in[0 + (uint)get_sub_group_id()] & 3) {}
}
