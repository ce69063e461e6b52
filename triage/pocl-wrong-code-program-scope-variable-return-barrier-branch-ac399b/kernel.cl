global uint state[2] = {0};

kernel void k(global uint *out, uint n) {
    if (get_global_id(0)) {
        if (n)
            return;
        state[get_global_id(0)] = 1;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = state[0];
}
