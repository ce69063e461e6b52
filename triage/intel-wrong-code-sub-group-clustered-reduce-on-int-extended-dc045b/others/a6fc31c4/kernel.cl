kernel void k(global const uchar *in, global uchar *out) {
    if (8 == (uint)get_max_sub_group_size()) {
        uint x = sub_group_clustered_reduce_mul(in[0], 8);
        out[0] = x ^ 1;
    }
}
