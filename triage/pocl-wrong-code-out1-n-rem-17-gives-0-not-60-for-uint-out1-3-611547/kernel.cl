kernel void k(global ulong *out0, global uint *out1, ulong n) {
    out0[0] = out1[n % 17];
}
