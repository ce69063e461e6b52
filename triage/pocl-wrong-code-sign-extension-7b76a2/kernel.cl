kernel void k(global double2 *out, global const short2 *in) {
    out[0] = convert_double2(convert_ulong2(in[0]));
}
