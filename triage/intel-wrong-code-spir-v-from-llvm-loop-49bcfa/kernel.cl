kernel void k(uint n0, global double *out0, global ulong *out1, double n1) {
    uint x0 = get_global_id(0);
    double x1 = 0.0;
    #pragma unroll
    for (; n0; n0--) {
        double x2 = 0.0 + x1;
        x0++;
        x1 -= n1;
        x0 += as_ulong(x2);
    }
    out0[0] = x1;
    out1[0] = x0;
}
