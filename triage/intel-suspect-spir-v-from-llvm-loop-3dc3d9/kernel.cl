kernel void k(global ulong *out, ulong n) {
    uint x0 = 0;
    ulong x1 = (21 + n) & 15;
    while (x1) {
        x0 += x1;
        x1--;
    }
    out[0] = x0;
}
