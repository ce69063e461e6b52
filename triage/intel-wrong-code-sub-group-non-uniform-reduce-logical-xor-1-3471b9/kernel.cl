__attribute__((intel_reqd_sub_group_size(16)))
kernel void k(global uint *out) {
    uint x = !!sub_group_non_uniform_reduce_logical_xor(-1);
    out[get_global_id(0)] = x;
}
