kernel void k(global uint *out) {
    out[0] = abs_diff((-2147483647 - 1), 0);
}
