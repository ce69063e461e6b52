kernel void k(global const uint *in) {
}
