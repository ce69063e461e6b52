static inline uint vabsdiff_u32_u32_s32_sat(uint a, int b) {
    uint result;
    asm("vabsdiff.u32.u32.s32.sat %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));
    return result;
}

kernel void k(global uint *out) {
    out[0] = vabsdiff_u32_u32_s32_sat(0x80000000u, (-2147483647 - 1));
}
