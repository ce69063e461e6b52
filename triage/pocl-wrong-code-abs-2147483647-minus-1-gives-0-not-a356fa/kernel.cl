kernel void k(global uint *out) {
    out[0] = abs((-2147483647 - 1));
}
