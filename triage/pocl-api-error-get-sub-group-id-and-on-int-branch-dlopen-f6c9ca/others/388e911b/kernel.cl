kernel void k(global uint *out) {
    out[0] = get_max_sub_group_size();
}
