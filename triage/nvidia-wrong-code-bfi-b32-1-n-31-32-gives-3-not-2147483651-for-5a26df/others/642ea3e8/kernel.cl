static inline uint bfi_b32(uint a, uint b, uint c, uint d) {
    uint result;
    asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(a), "r"(b), "r"(c), "r"(d));
    return result;
}

kernel void k(global uint *out, uint n) {
    out[0] = bfi_b32(0, n, 1, 32);
}
