static inline ushort cvt_sat_u16_u32(uint a) {
    ushort result;
    asm("cvt.sat.u16.u32 %0, %1;" : "=h"(result) : "r"(a));
    return result;
}
static inline uint sub_u32(uint a, uint b) {
    uint result;
    asm("sub.u32 %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));
    return result;
}

kernel void k(global uint *out, uint n) {
    out[0] = cvt_sat_u16_u32(sub_u32(0, n));
}
