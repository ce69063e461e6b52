kernel void k(global int2 *out, int2 n) {
    out[0] = -((int2)(2147483542) > n);
}
