kernel void k(global uint16 *out, global const uint16 *in) {
    out[0] = convert_uint16(upsample((uint16)(0, 0, 0, 0, 0, 0, 1, 0, 0xfffffffau, 6, 36, 0xfffffff5u, 5, 0, 0xfffffff9u, 8), in[0]));
}
