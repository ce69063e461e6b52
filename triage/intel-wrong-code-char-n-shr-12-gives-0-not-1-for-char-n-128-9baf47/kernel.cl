kernel void k(global int *out, char n) {
    out[0] = (char)-n >> 12;
}
