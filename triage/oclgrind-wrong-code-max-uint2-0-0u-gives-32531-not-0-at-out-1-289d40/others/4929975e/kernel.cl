kernel void k(global uint2 *out) {
    out[0] = min((uint2)(1), 0u);
}
