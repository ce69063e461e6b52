kernel void k(global int *out0, global uint *out1) {
    uint x = (&out0[0])[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out0[0] = 0;
    out1[0] = x;
}
