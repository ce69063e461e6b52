kernel void k(global uint *out) {
    uint x0 = 0;
    float x1 = get_global_id(0);
    for (uint i = 0; i < 4; i++) {
        x0 += as_uint(-x1);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_global_id(0)] = x0;
}
