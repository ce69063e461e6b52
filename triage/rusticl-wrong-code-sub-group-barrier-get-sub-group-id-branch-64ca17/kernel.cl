kernel void k(global const uint *in, global uint *out0, global int *out1) {
    if (in[get_sub_group_id()] ^ 1) {
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
        out0[get_global_id(0)] = 0;
    }
    out1[get_global_id(0)] = 1;
}
