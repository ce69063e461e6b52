static inline short sad_s16(short a, short b, short c) {
    short result;
    asm("sad.s16 %0, %1, %2, %3;" : "=h"(result) : "h"(a), "h"(b), "h"(c));
    return result;
}

kernel void k(global short *out, short n) {
    out[0] = sad_s16(1, (short)-n, 0);
}
