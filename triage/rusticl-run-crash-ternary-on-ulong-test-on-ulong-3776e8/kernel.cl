kernel void k(global uchar *out, global const ulong *in0, global const ulong *in1) {
    out[0] = in0[1] < 2 ? in1[in0[1]] : 0;
}
