kernel void k(global int2 *out, global const uint2 *in) {
    int2 v = as_int2(-in[0]);
    out[0] = (int2)(0) ? v : v < (int2)(0);
}
