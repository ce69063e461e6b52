kernel void k(global uint16 *out) {
    out[0] = convert_uint16_sat((float16)(INFINITY));
}
