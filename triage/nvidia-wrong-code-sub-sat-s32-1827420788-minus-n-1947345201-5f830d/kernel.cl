static inline int sub_sat_s32(int a, int b) {
    int result;
    asm("sub.sat.s32 %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));
    return result;
}

kernel void k(global int *out, int n) {
    out[0] = sub_sat_s32(1827420788 - n, -1947345201);
}
