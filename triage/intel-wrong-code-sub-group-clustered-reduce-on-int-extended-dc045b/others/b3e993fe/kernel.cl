kernel void k(global uchar *out) {
    if (4 < (uint)get_max_sub_group_size()) {
        uint x = sub_group_clustered_reduce_add((uchar)133, 4);
        out[0] = x ^ 133;
    }
}
