kernel void k(int n, global uint *out) {
    for (; n; n = n - 1)
        out[n + 1 + 1] = out[n + 9 - 1];
}
