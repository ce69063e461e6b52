kernel void k(global int *out, global const int *in) {
    out[0] = (in[0] | 1) * (uint)get_global_id(0) / (in[0] | 1) == (uint)get_global_id(0);
}
