kernel void k(global uint *restrict out, uint n) {
    global uint *p = (global uint *)((global char *)out + (uint)get_global_id(0) * 8);
    uint x = get_global_size(0);
    for (global uint *i = p + 2; i > p; i--)
        i[-1] = 1 < p[get_global_id(0)];
    if (x < n)
        p[0] = 0;
}
