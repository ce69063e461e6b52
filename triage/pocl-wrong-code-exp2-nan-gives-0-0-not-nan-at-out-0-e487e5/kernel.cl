kernel void k(global float *out) {
    out[0] = exp2(NAN);
    out[1] = exp2(0.0f);
}
