kernel void k(uint n, global ulong *out) {
    for (uint i = 0; i < n; i = i + 1)
        out[i + 3UL] = out[i + 1];
}
