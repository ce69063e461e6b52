kernel void k(global uint2 *out) {
    out[0] = shuffle((uint2)(1), (uint2)(3));
}
