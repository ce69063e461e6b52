static inline uint vadd_u32_s32_u32_sat(int a, uint b) {
    uint result;
    asm("vadd.u32.s32.u32.sat %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));
    return result;
}

kernel void k(global uint *out) {
    out[0] = vadd_u32_s32_u32_sat(1, 0xffffffffu);
}
