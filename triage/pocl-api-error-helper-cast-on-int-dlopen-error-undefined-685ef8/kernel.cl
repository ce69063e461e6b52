void helper(global int *p) {
    p[0] = get_global_id(0);
}

kernel void k(global int *out) {
    helper(out);
}
