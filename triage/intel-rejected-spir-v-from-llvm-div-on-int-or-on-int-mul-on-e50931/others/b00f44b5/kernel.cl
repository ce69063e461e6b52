kernel void k(global uint *out, uint n0, uint n1) {
    out[0] = (n0 | 1) * n1 / (n0 | 1) == n1;
}
