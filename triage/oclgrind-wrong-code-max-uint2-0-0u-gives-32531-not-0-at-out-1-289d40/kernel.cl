kernel void k(global uint2 *out) {
    out[0] = max((uint2)(0), 0u);
}
