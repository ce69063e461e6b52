constant uint lut0[3] = {0};
constant uint *constant lut1[2] = {&lut0[2]};
constant uint *constant *constant lut2 = &lut1[1];

kernel void k(void) {
    constant uint *p = lut2[0];
}
