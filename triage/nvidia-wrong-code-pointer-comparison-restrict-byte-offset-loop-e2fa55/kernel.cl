kernel void k(global uint *restrict out) {
    global uint *p = (global uint *)((global char *)out + (uint)get_global_id(0) * 8 * 4);
    for (global uint *i = p + 5; i != p; i--)
        i[-1] = p[get_global_id(0)] + 1;
}
