kernel void k(global const int *in, global ulong *out, ulong n) {
    uint x = 0;
    switch (n & 3) {
    default:
        if (in[0]) {}
    case 1:
        x = in[0];
    case 3:;
    }
    out[0] = x;
}
