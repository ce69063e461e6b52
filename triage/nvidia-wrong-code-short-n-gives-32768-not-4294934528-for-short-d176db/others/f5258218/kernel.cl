kernel void k(global short *out, short n) {
    out[0] = rhadd((short)0, (short)-n);
}
