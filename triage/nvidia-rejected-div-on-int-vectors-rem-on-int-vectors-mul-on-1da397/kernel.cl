kernel void k(global int2 *out, global const int2 *in) {
    out[0] = in[0] % (int2)(11) + in[0] / (int2)(11) % (int2)(11) * (int2)(11);
}
