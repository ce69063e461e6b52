constant int lut0[4] = {0};
constant int *constant lut1 = &lut0[0] + 3;

kernel void k(global int *out) {
    constant int *p = lut1;
    out[0] = 0;
}
