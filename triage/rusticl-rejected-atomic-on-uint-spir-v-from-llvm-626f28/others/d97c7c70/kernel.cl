kernel void k(void) {
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
}
