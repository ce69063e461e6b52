kernel void k(global uint *out) {
    local uint tile[1];
    tile[0] = 1;
    out[0] = tile[4 % (uint)get_sub_group_size()];
}
