kernel void k(global uint *out, uint n) {
    global uint *p = 0;
    out[0] = n ? p[0] : 0;
}
