kernel void k(global const int *in0, global const int *in1, global int *out) {
    for (uint i = 0; i < 64; i = i + 1) {
        if (in0[i] < 0)
            out[0] = in1[in0[i]];
    }
}
