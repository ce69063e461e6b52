kernel void k(global ulong *out) {
    double x0 = 0.0;
    double x1 = fract(-0.0, &x0);
    out[0] = as_ulong(x1);
}
