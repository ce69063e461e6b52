__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global uint *out) {
    uint x = sub_group_reduce_add(0);
    out[get_global_id(0)] = x;
}
