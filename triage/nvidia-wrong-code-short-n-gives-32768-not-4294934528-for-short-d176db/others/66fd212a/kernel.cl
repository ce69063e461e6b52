kernel void k(global short *out, short n) {
    out[0] = (short)(1 + ~n) / 82;
}
