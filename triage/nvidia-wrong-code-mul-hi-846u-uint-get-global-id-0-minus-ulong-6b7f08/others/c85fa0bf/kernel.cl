static inline uint sub_cc_u32_subc_u32_xor_b32(uint a, uint b, uint c, uint d) {
    uint result;
    asm("{ .reg .u32 t<2>; sub.cc.u32 t0, %1, %2; subc.u32 t1, %3, %4; xor.b32 t1, t1, t0; mov.u32 %0, t1; }" : "=r"(result) : "r"(a), "r"(b), "r"(c), "r"(d));
    return result;
}
static inline uint mul_hi_u32(uint a, uint b) {
    uint result;
    asm("mul.hi.u32 %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));
    return result;
}

kernel void k(global uint *out, global const uint *in) {
    out[0] = sub_cc_u32_subc_u32_xor_b32(mul_hi_u32(in[0], 132), in[0], 0, 0);
}
