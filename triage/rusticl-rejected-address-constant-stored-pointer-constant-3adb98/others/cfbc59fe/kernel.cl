typedef struct { constant uint *f0[1]; } S;
constant uint lut0[1] = {0};
constant S lut1[1] = {{{&lut0[0] + 0}}};
constant uint *constant *constant lut2 = &lut1[0].f0[0];

kernel void k(void) {
    uint x = lut2[0][0];
}
