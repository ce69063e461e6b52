kernel void k(global uint2 *out, uint2 n0, int n1) {
    out[0] = n1 ? n0 : (uint2)(0);
}
