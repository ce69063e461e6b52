kernel void k(global uint *out0, global const int *restrict in, global int *out1) {
    (out1 + 8)[get_global_id(0)] = 0;
    out0[get_global_id(0)] = get_global_id(0) ? (out1 + 8)[1] : in[0];
}
