kernel void k(global uint *out0, global const uint *in, uint n, global int *out1) {
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out0[(uint)get_global_id(0)] = 0;
    if (n) {
        if (in[0])
            sub_group_reduce_add(0);
    }
    out1[(uint)get_global_id(0)] = 1;
}
