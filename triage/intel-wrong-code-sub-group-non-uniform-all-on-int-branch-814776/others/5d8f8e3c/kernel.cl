kernel void k(global int *out) {
    if ((uint)get_global_id(0) == 0)
        sub_group_non_uniform_reduce_max(0);
    out[get_global_id(0)] = 1;
}
