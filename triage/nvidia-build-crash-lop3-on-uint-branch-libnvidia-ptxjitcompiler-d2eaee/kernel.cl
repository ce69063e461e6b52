static inline uint lop3_b32_0x5d(uint a, uint b, uint c) {
    uint result;
    asm("lop3.b32 %0, %1, %2, %3, 0x5d;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

kernel void k(global uint *out) {
    if (lop3_b32_0x5d(0, 0, 0))
        out[0] = 0;
}
