kernel void k(global int2 *out) {
    out[0] = clamp((int2)(0), 0, 0);
}
