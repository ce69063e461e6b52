kernel void k(global int2 *out) {
    out[0] = shuffle((int2)(1), (uint2)(0, 3));
}
