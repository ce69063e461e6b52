static inline int add_sat_s32(int a, int b) {
    int result;
    asm("add.sat.s32 %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));
    return result;
}

kernel void k(global int *out, int n) {
    out[0] = add_sat_s32((int)(1u - n), 1);
}
