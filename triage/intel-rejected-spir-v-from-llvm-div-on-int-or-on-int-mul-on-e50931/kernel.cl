kernel void k(global int *out, global const uint *in0, global const uint *in1) {
    out[0] = (int)((in1[0] | 1) * in0[0]) / ((int)in1[0] | 1) == in0[0];
}
