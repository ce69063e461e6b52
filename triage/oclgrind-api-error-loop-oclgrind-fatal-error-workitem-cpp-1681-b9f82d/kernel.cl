kernel void k(global uint *out) {
    uint x0 = (uint)get_global_id(0) << 1;
    uint x1 = 0;
    while (x0) {
        x0 <<= 1;
        x1++;
    }
    out[0] = x1;
}
