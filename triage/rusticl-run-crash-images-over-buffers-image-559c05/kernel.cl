kernel void k(read_only image2d_t picture) {
}
