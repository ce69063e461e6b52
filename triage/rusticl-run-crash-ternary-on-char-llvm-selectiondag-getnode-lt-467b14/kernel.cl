kernel void k(global char *out, char n) {
    out[0] = n ? n : 1;
}
