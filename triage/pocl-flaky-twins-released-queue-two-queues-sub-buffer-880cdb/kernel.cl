kernel void k1(void) {
}
