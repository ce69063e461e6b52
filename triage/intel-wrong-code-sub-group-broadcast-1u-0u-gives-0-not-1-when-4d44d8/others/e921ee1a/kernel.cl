kernel void k(global uint *out) {
    uint x = sub_group_broadcast(1, 0u);
    out[0] = x;
}
