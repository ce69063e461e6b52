kernel void k(global uint *out, uint n) {
    uint x0 = 0;
    uint x1 = 0;
    while (x1 < 11) {
        x1++;
        for (uint i = 0; i < 3; i++) {
            out[0] = x0;
            x0 = x0 + (n ? &i : 0)[0];
        }
    }
}
