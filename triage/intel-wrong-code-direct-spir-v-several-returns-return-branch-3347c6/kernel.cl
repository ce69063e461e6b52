kernel void k(global uint *out) {
    if (0)
        return;
    out[get_global_id(0)] = 1;
}
