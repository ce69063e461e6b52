kernel void k(global uint *out) {
    if (1)
        out[0] = 0;
}
