kernel void k(global int *out) {
    out[0] = all((int2)(1));
}
