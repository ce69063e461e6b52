kernel void k(void) {
}
