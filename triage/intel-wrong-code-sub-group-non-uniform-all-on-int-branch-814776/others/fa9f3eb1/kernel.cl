kernel void k(global int *out) {
    if ((uint)get_global_id(0) == 0)
        !!sub_group_elect();
    out[get_global_id(0)] = 0 < (uint)get_sub_group_size();
}
