kernel void k(global short *out, short n) {
    out[0] = mul_hi((short)-n, (short)1);
}
