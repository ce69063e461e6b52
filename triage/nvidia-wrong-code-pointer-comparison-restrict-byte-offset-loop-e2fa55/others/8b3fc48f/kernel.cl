void helper(global uint *restrict p) {
    for (global uint *i = p + 3; i != p; i--)
        i[-1] = p[1] + 1;
}

kernel void k(global uint *out) {
    helper(out);
}
