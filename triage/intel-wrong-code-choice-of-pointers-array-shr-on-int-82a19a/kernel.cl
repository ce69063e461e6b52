kernel void k(global uint *out) {
    uint x = get_global_id(0);
    uint a[3] = {0, 0, x};
    (get_global_id(0) ? &a[0] + (x >> 2) : &a[0])[1] = 0;
    out[get_global_id(0)] = a[2];
}
