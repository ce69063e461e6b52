kernel void k(void) {
    uint x = 0 * 0;
}
