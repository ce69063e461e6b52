kernel void k(uint n, global uint *out) {
    for (uint i = 0; i < n; i = i + 1)
        out[i + 2UL] = out[i];
}
