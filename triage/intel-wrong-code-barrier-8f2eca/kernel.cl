kernel void k(global float *out) {
    float x = -(float)get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[0] = x;
}
