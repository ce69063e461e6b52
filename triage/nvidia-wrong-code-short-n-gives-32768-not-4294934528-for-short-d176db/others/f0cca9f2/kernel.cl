static inline short setp_ge_s16_selp_s16(short a, short b, short c, short d) {
    short result;
    asm("{ .reg .pred p; setp.ge.s16 p, %1, %2; selp.s16 %0, %3, %4, p; }" : "=h"(result) : "h"(a), "h"(b), "h"(c), "h"(d));
    return result;
}

kernel void k(global short *out, short n) {
    out[0] = setp_ge_s16_selp_s16(0, (short)(n * -1), 0, 1);
}
