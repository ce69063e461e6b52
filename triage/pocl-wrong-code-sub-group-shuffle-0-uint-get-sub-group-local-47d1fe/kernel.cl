kernel void k(global uint *out) {
    uint x = sub_group_shuffle(0, (uint)get_sub_group_local_id());
    out[get_global_id(0)] = x;
}
