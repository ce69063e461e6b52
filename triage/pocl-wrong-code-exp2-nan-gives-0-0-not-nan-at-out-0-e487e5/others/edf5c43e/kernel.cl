kernel void k(global float *out) {
    out[0] = rint(NAN);
    out[1] = rint(0.0f);
}
