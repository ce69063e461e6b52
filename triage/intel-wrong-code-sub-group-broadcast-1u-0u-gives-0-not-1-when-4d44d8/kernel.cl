kernel void k(global uint *out) {
    uint x = sub_group_broadcast(1u, 0u);
    out[0] = x;
}
