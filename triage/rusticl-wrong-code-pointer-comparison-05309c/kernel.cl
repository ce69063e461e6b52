kernel void k(global int *out) {
    uint x = 0;
    out[0] = &x != 0;
}
