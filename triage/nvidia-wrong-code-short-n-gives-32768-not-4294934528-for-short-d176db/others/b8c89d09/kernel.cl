kernel void k(global const int *in, global int *out) {
    uint x = rotate((short)-in[0], (short)8);
    if (in[0])
        out[0] = rotate((short)x, (short)8);
    else
        out[0] = x == 1;
}
