kernel void k(global uint *out0, global uint *restrict out1, uint n) {
    out0[get_global_id(0)] = 0;
    global uint *a[2] = {0, out0};
    a[n][0] = 1;
    out1[0] = out0[get_global_id(0)];
}
