kernel void k(global uint *out, uint n) {
    out[0] = sub_sat(mul_hi(414u, n), (uint)get_global_id(0));
}
