kernel void k(global uint *out, int n) {
    out[0] = convert_ushort_sat((int)((uint)(n ^ -1) - -1));
}
