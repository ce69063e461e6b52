kernel void k(global uint *out, uint n) {
    out[0] = (short)-n >> 63;
}
