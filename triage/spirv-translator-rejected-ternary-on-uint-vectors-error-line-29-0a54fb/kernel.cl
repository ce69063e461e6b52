kernel void k(global uint2 *out, uint n) {
    out[0] = n ? (uint2)(0) : (uint2)(1);
}
