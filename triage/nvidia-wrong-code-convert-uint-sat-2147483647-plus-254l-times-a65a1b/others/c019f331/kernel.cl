kernel void k(global ulong *out, char n0, uchar n1, char n2) {
    out[0] = 0xffffffbfUL + n2 * 248 + n0 * n1;
}
