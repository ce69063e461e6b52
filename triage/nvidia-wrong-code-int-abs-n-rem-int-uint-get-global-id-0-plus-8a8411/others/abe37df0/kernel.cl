kernel void k(global uint *out, short n) {
    out[0] = (short)abs(n);
}
