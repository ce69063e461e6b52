kernel void k(void) {
    #pragma unroll 4
    while (0) {}
}
