kernel void k(global uint *out, short n) {
    short x = 0;
    out[0] = (x -= n);
}
