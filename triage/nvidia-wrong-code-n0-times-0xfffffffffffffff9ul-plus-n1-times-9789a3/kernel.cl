kernel void k(global ulong *out, char n0, char n1, char n2) {
    out[0] = -(n0 * 0xfffffffffffffff9UL + n1 * (ulong)n2);
}
