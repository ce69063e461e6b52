kernel void k(global uint *out) {
}
