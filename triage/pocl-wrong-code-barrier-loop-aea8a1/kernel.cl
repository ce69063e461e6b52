kernel void k(global uint *out, uint n) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint x0 = 1;
    uint x1 = 0;
    do {
        x1++;
        for (uint i = 0; i < 4; i++)
            x0 = x0 * 3 + n;
    } while (x1 < (uint)get_global_id(0));
    out[get_global_id(0)] = x0;
}
