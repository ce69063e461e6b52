static inline uint vsub_u32_u32_s32_sat(uint a, int b) {
    uint result;
    asm("vsub.u32.u32.s32.sat %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));
    return result;
}

kernel void k(global uint *out) {
    out[0] = vsub_u32_u32_s32_sat(0xe0c2ffffu, -524091393);
}
