kernel void k(global float *out) {
    out[0] = ldexp(1.0f, 2147483646);
}
