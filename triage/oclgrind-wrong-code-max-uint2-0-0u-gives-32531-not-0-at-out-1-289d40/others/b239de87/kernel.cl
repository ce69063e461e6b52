kernel void k(global int2 *out) {
    out[0] = min((int2)(0), -78);
}
