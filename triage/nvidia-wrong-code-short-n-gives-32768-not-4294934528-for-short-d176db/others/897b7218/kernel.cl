kernel void k(global short *out, short n) {
    out[0] = sub_sat((short)abs(n), (short)0);
}
