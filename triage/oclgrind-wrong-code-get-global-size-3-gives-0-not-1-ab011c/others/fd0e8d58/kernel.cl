kernel void k(global uint *out) {
    out[0] = get_num_groups(3);
}
