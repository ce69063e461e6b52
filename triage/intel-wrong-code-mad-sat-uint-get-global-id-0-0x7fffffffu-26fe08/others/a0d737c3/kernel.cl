kernel void k(global uint *out, global const uint *in) {
    out[get_global_id(0)] = mad_sat(1u, 1u, in[get_global_id(0)]);
}
