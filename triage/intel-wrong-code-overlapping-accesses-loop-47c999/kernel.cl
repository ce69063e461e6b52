kernel void k(int n, global ushort *out) {
    for (uint i = 0; i < n; i = i + 1)
        out[i + 3] = out[i + 1];
}
