kernel void k(global ushort *out, ushort n) {
    out[0] = 0 < (short)-n;
}
