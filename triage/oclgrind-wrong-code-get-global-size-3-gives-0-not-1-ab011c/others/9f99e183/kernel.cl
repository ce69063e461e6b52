kernel void k(global uint *out) {
    out[0] = get_local_size(3);
}
