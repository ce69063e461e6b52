kernel void k(global float *out) {
    out[0] = expm1(NAN);
    out[1] = expm1(0.0f);
}
