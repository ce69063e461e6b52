kernel void k(global uint *out) {
    uint x0 = !!sub_group_non_uniform_reduce_logical_xor(-1);
    uint x1 = 0;
    for (uint i = 0; i < (uint)get_sub_group_size(); i++)
        x1 = x1 ^ 1;
    out[get_global_id(0)] = x0 ^ x1;
}
