kernel void k(global uint *out) {
    out[0] = get_global_size(3);
}
