kernel void k(global int2 *out) {
    out[0] = mad_sat((int2)(0), (int2)(0), (int2)(-127));
}
