kernel void k(global const int *in, global int *out) {
    if (1 < (uint)get_max_sub_group_size()) {
        uint x = !!sub_group_clustered_reduce_logical_and(in[get_sub_group_local_id()], 2);
        out[get_global_id(0)] = x ^ in[(uint)get_sub_group_local_id() / 2 * 2];
    }
}
