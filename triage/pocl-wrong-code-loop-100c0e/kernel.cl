kernel void k(uint n, global uint *out) {
    #pragma unroll 3
    for (uint i = 0; i < n; i = i + 1)
        out[i] = out[0] + 1;
}
