kernel void k(global uint *out, short n) {
    out[0] = clz(max(n, (short)0));
}
