kernel void k(global uint *out) {
    out[get_global_id(0)] = get_num_sub_groups();
}
