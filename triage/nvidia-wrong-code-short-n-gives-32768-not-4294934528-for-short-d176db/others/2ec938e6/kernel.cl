kernel void k(global uint2 *out, global const ushort2 *in) {
    out[0] = convert_uint2(as_short2(in[0] * (ushort2)(63488)));
}
