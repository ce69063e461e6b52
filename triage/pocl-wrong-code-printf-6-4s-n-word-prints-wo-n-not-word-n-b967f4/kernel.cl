kernel void k(void) {
    printf("%6.4s|\n", "word");
}
