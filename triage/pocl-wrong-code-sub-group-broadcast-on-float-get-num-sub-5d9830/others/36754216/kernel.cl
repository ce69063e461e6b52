__attribute__((intel_reqd_sub_group_size(16)))
kernel void k(global uint *out) {
    uint x = sub_group_reduce_add(1.0f);
    out[0] = x;
}
