kernel void k(global uint *out, global const int *in) {
    uint a[4][4] = {{0}};
    if (1 > a[in[5] & 3][0])
        a[0][in[5] & 3] = 1;
    out[0] = a[0][3];
}
