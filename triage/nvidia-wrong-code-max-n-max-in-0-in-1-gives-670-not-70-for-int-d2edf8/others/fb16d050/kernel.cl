kernel void k(global int *out, global const int *in0, global const int *in1) {
    int x = -in1[0] < (int)get_global_id(0) ? -in1[0] : (uint)get_global_id(0);
    out[0] = -in0[0] < x ? -in0[0] : x;
}
