kernel void k(global const int *in, global uint *out) {
    uint x0 = !!sub_group_non_uniform_scan_inclusive_logical_xor(in[(uint)get_sub_group_local_id() + (uint)get_sub_group_id()]);
    uint x1 = 0;
    for (uint i = 0; i < (uint)get_sub_group_local_id() + 1; i++)
        x1 = x1 ^ (in[i + (uint)get_sub_group_id()] != 0);
    out[get_global_id(0)] = x0 ^ x1;
}
