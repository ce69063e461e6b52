kernel void k(global int *out) {
    uint x = 1;
    if (1 < (uint)get_sub_group_size())
        x = 0;
    out[0] = x;
}
