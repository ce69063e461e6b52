static inline int slct_s32_s32(int a, int b, int c) {
    int result;
    asm("slct.s32.s32 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

kernel void k(global int *out) {
    out[0] = slct_s32_s32(1, 0, 2147483647);
}
