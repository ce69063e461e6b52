kernel void k(local uint *scratch, global uint *out) {
    scratch[0] = 1;
    uint x = scratch[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    scratch[0] = 0;
    out[0] = x;
}
