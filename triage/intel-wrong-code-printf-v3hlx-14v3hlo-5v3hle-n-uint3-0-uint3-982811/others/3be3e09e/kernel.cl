kernel void k(void) {
    printf("%6c|%14v3hld|%.4v3hld|\n", 51, (int3)(0), (int3)(1));
}
