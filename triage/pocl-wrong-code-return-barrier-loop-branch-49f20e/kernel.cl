kernel void k(global uint *out, int n) {
    uint x0 = get_global_id(0);
    if (x0) {
    } else {
        uint x1 = 0;
        while (x1 < 1) {
            x1 = 1;
            x0 = x0 ^ 1;
            if (n)
                return;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = x0;
}
