kernel void k(int n, global const uint *in, global uint *out0, global uint *out1) {
    uint x = 0;
    for (uint i = 0; i < n; i = i + 1) {
        out0[i] = 1;
        x = in[i];
    }
    out1[0] = x;
}
