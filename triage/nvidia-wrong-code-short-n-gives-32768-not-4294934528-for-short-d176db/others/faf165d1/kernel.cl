kernel void k(global short *out, short n) {
    out[0] = (short)(0 - n) < 1;
}
