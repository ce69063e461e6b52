kernel void k(global short2 *out, global const ushort2 *in) {
    out[0] = as_short2(-in[0]) >> (short2)(15);
}
