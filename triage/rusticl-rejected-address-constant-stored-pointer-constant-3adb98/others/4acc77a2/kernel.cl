constant int lut0[1] = {0};
constant int *constant lut1 = &lut0[0] + 0;

kernel void k(global int *out) {
    out[0] = lut1[0];
}
