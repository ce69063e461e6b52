static inline int bfe_s32(int a, uint b, uint c) {
    int result;
    asm("bfe.s32 %0, %1, %2, %3;" : "=r"(result) : "r"(a), "r"(b), "r"(c));
    return result;
}

kernel void k(global int *out, int n) {
    out[0] = bfe_s32(n, 32, 1);
}
