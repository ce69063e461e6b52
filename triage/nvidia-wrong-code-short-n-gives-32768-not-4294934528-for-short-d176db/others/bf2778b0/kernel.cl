kernel void k(global uint *out, short n) {
    short x0 = 0;
    uint x1 = (x0 -= n);
    out[0] = x1;
}
