kernel void k(global int *out, uint n) {
    int x = -n;
    for (int i = 0; i < 5; i++)
        x = min(x, i + (int)get_global_id(0));
    out[0] = x;
}
