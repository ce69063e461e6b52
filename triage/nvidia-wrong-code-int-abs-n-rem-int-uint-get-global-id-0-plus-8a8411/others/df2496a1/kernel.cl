kernel void k(global short *out, short n) {
    out[0] = (short)abs(n) < 1;
}
