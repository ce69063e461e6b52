void helper(global uint *restrict p) {
    p[1] = 0;
}

kernel void k(global uint *out, uint n0, uint n1) {
    for (; n0; n0++)
        out[2] = 1 + (n1 ? out : 0)[2];
    helper(n1 ? out : 0);
}
