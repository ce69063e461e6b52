constant int lut[2] = {0};

kernel void k(global int2 *out) {
    out[0] = vload2(0, &lut[0]);
}
