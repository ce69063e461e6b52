kernel void k(global int2 *out, int n) {
    out[0] = (uint2)(n) >= (uint2)(1);
}
