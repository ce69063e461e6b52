static inline uint lop3_b32_0x3a(uint a, uint b, uint c) {
    uint result;
    asm("lop3.b32 %0, %1, %2, %3, 0x3a;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

kernel void k(global uint *out, global const uint *in) {
    out[0] = lop3_b32_0x3a(0, in[0], in[0]) ^ in[0];
}
