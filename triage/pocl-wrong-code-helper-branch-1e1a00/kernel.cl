void helper(void) {
    if (get_global_id(0)) {}
}

kernel void k(global const int *in, global int *out) {
    out[0] = 0;
    helper();
}
