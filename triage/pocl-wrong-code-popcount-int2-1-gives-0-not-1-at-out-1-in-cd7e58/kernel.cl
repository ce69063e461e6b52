kernel void k(global int2 *out) {
    out[0] = popcount((int2)(1));
}
