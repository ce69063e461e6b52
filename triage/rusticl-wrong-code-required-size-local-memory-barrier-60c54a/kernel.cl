__attribute__((reqd_work_group_size(2, 1, 1)))
kernel void k(global uint *out, local uint *scratch) {
    scratch[get_global_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = scratch[1];
}
