void helper(void) {
}

kernel void k(void) {
    helper();
}
