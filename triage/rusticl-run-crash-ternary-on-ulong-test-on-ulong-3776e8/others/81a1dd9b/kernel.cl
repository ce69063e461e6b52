kernel void k(global const uint *in, global uint *out0, global uint *out1, uint n) {
    out1[0] = n ? out0[in[0]] : (short)0;
}
