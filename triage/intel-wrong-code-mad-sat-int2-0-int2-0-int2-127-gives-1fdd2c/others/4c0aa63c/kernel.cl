kernel void k(global int *out, global const int *in) {
    out[get_global_id(0)] = mad_sat(0, 0, in[get_global_id(0)]);
}
