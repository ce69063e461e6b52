kernel void k(void) {
    printf("%v2hhd|\n", (char2)(-3));
}
