kernel void k(int n0, global uint *out, int n1, uint n2) {
    uint x = 0;
    for (; n0 >= 0; n0--) {
        if (n1)
            return;
        x += mul_hi(n2, 0xb32ad570u);
    }
    out[0] = x;
}
