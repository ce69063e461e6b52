kernel void k(global uint *out, uint n0, uint n1, uint n2) {
    uint x = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (n0)
        return;
    if (n1)
        x = get_global_id(0);
    if (n2)
        return;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = x;
}
