typedef union { int f0; uint f1; } U;

__attribute__((reqd_work_group_size(2, 1, 1)))
kernel void k(global uint *out, local U *scratch) {
    scratch[get_global_id(0)] = (U){1};
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = scratch[1].f1;
}
