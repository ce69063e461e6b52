kernel void k(global uint *out, local uint *scratch) {
    scratch[get_global_id(0)] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = scratch[((uint)get_global_id(0) + 2) % 4];
}
