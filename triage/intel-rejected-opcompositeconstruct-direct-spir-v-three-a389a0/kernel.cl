kernel void k(global uint3 *out, uint n) {
    out[0] = (uint3)((uint2)(0), n);
}
