kernel void k(global double4 *out, global const double4 *in0, global const ulong4 *in1) {
    out[0] = shuffle(in0[0], in1[0]);
}
