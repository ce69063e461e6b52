kernel void k(global uint *out, uint n) {
    out[0] = (uint)(char)(n >> 16) * 165 + (uint)(char)n * 255;
}
