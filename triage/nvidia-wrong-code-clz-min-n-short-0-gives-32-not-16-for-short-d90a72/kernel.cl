kernel void k(global short *out, short n) {
    out[0] = clz(min(n, (short)0));
}
