kernel void k(global const short *in, global short *out) {
    for (uint i = 0; i < 21; i = i + 1)
        out[i] = (short)-in[i] >> 15;
}
