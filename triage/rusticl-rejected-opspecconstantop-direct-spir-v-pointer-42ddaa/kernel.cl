kernel void k(void) {
    private uint *p = 0;
    if (p != 0) {}
}
