kernel void k(global uint *out) {
    uint x = printf("\n");
    out[0] = x;
}
