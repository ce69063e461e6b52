kernel void k(global uint *out) {
    out[0] = convert_uint_sat((ushort)65535);
}
