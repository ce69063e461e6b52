kernel void k(global ushort *out, ushort n) {
    out[0] = max(n, (ushort)625) == 625;
}
