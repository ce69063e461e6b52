kernel void k(global uint *out) {
    out[0] = convert_uint(0u);
}
