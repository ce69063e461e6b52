kernel void k(global ulong *out, uint n) {
    uint x0 = 0;
    ulong x1 = 0;
    private const int *a[3] = {(private int *)&x0};
    private const int *p = 0;
    if (n)
        p = a[get_global_id(0)];
    if (p != 0)
        x1 = p[0];
    x1 += as_uint((float)isnormal((float)get_global_id(0)));
    out[get_global_id(0)] = x1;
}
