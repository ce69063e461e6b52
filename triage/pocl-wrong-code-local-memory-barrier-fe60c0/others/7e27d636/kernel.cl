kernel void k(global uint *out0, global uint *out1) {
    uint a[2][3] = {{0}, {out0[get_global_id(0)]}};
    barrier(CLK_LOCAL_MEM_FENCE);
    out0[0] = 0;
    out1[0] = a[1][0];
}
