__attribute__((noinline)) uint helper(uint3 n) {
    return n.y;
}

kernel void k(global uint *out) {
    uint x = helper((uint3)(get_global_id(0)));
    out[get_global_id(0)] = x;
}
