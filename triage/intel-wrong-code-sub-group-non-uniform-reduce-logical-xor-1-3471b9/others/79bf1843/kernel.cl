kernel void k(global const int *in, global uint *out) {
    if (((uint)get_global_id(0) & 1) == 0) {
        uint x0 = !!sub_group_non_uniform_reduce_logical_xor(in[get_sub_group_id()]);
        uint x1 = 0;
        for (uint i = 0; i < (uint)get_sub_group_size(); i++) {
            if ((i & 1) == 0)
                x1 = x1 ^ (in[get_sub_group_id()] != 0);
        }
        out[get_global_id(0)] = x0 ^ x1;
    }
}
