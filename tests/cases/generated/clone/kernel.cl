kernel void k(uint n) {
}
