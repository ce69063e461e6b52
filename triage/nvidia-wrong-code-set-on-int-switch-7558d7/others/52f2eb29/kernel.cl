static inline uint set_gt_u32_u32(uint a, uint b) {
    uint result;
    asm("set.gt.u32.u32 %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));
    return result;
}

kernel void k(global uint *out, uint n) {
    out[0] = set_gt_u32_u32(129, n) == 1;
}
