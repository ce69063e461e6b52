kernel void k(global uint *out0, global int *out1, int n0, int n1) {
    local uint tile[2];
    uint x0 = 0;
    uint x1 = 0;
    for (uint i = 0; i < n0; i++) {
        x1 = 0;
        if (get_global_id(0)) {
            x1 = 1;
            tile[1] = 0;
        }
    }
    if (x1)
        x0 = tile[get_global_id(0)];
    if (n1)
        x0 = out1[0];
    out0[get_global_id(0)] = x0;
}
