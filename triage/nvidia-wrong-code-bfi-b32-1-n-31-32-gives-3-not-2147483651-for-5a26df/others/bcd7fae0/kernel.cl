static inline int bfi_b32_int(int a, int b, uint c, uint d) {
    int result;
    asm("bfi.b32 %0, %1, %2, %3, %4;" : "=r"(result) : "r"(a), "r"(b), "r"(c), "r"(d));
    return result;
}

kernel void k(global int *out, int n) {
    out[0] = bfi_b32_int(0, n, 1, 32);
}
