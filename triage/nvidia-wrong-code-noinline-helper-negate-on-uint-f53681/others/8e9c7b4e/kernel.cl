__attribute__((noinline)) uint helper(char n) {
    return convert_char_sat((uint)n);
}

kernel void k(global uint *out, uint n) {
    uint x = helper(n);
    out[0] = x;
}
