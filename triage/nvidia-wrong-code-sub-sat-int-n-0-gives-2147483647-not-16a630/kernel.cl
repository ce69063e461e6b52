kernel void k(global int *out, uint n) {
    out[0] = sub_sat((int)-n, 0);
}
