__attribute__((noinline)) uint helper(char n) {
    return as_uint((float)(uint)n);
}

kernel void k(global uint *out) {
    uint x = helper(-(uint)get_global_id(0));
    out[get_global_id(0)] = x;
}
