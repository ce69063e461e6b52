kernel void k(global uint *out) {
    printf("\n");
}
