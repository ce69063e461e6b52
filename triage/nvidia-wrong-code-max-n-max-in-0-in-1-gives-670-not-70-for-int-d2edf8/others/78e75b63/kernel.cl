kernel void k(global int *out, int n) {
    out[0] = min(0, min(-n, (int)(ushort)n));
}
