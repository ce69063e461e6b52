static inline uint sub_u32(uint a, uint b) {
    uint result;
    asm("sub.u32 %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));
    return result;
}

kernel void k(global ushort *out, uint n) {
    out[get_global_id(0)] = convert_ushort_sat(sub_u32(0, n));
}
