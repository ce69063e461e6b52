kernel void k(global uint *out) {
    uint x = !!work_group_all(4);
    out[0] = x;
}
