kernel void k(global int2 *out) {
    out[0] = (int2)(0, 1) && (int2)(1);
}
