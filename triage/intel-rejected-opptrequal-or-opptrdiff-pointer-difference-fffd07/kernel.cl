kernel void k(global ulong *out0, global uint *out1) {
    out0[0] = (int)(out1 - out1);
}
