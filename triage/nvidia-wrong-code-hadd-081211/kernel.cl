kernel void k(global short *out, short n) {
    out[0] = hadd((short)-n, (short)0);
}
