kernel void k(global ushort *out, ushort n) {
    out[0] = min(n, (ushort)11) == 11;
}
