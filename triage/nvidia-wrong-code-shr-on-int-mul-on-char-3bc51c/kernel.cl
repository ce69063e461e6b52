kernel void k(global uint *out, uint n) {
    uint x = n >> 1;
    out[0] = (char)x * 0xffffffbau + (char)(x >> 8) * (char)n;
}
