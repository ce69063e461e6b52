kernel void k(global uint2 *out) {
    out[0] = mad_sat((uint2)(0xaf8d7f92u), (uint2)(1), (uint2)(0));
}
