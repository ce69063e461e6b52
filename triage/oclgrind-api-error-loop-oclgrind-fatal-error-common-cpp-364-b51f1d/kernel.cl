kernel void k(global uint *out, uint n) {
    uint x = 0;
    while (n) {
        x += n;
        n--;
    }
    out[0] = x;
}
