kernel void k(global const uint *in, global uint *out0, global uint *out1, int n) {
    uint x = 0;
    if (in[get_global_id(0)] & 1) {
        out0[0] = 0;
        if (n)
            return;
    } else {
        x = get_global_id(0);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out1[get_global_id(0)] = x;
}
