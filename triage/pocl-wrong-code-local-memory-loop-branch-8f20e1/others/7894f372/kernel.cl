kernel void k(int n, global uint *out) {
    uint x0 = 0;
    uint x1 = 0;
    if (n) {
        if (get_global_id(0))
            x1 = 1;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (x1)
        x0 = 1;
    out[get_global_id(0)] = x0;
}
