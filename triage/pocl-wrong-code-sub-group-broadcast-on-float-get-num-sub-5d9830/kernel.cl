__attribute__((intel_reqd_sub_group_size(32)))
kernel void k(global uint *out) {
    out[0] = get_num_sub_groups();
}
