kernel void k(global uint *out, uint n0, uint n1) {
    if ((uint)get_global_id(0) == 0)
        sub_group_broadcast_first(0);
    uint x = sub_group_broadcast(n0, 0u);
    out[get_global_id(0)] = x;
}
