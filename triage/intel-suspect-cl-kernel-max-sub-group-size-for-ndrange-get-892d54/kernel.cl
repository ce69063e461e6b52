kernel void k(global uint *out) {
    out[get_global_id(0)] = get_max_sub_group_size();
}
