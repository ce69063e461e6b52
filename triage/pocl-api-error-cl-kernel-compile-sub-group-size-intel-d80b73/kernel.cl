kernel void size(global uint *out) {
    out[0] = get_max_sub_group_size();
}

__attribute__((intel_reqd_sub_group_size(8)))
kernel void count(void) {
}
