kernel void k(int n, global uint *out) {
    local uint tile[2];
    uint x0 = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint x1 = 0;
    for (uint i0 = 0; i0 < n; i0++) {
        x1 = 0;
        if (get_global_id(0)) {
            x1 = 1;
            tile[1] = 1;
        }
    }
    if (x1)
        x0 = tile[get_global_id(0)];
    for (uint i1 = 0; i1 < 1; i1 = 1)
        x0 = x0 ^ 1;
    out[get_global_id(0)] = x0;
}
