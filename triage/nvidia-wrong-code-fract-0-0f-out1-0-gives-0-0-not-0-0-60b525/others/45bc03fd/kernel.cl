kernel void k(global ulong *out0, global double *out1) {
    double x = fract(-0.0, &out1[0]);
    out0[0] = as_ulong(x);
}
