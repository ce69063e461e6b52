kernel void k(global const uint *in, global uint *out) {
    uint x = 0;
    if (in[0] < 10859280)
        x = in[0] - 10859280;
    out[0] = x;
}
