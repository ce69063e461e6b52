static inline uint set_lt_u32_s32(int a, int b) {
    uint result;
    asm("set.lt.u32.s32 %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));
    return result;
}

kernel void k(global int *out, int n) {
    uint x = 0;
    switch (set_lt_u32_s32(0, n)) {
    case 1:
        x = 1;
    }
    out[0] = x;
}
