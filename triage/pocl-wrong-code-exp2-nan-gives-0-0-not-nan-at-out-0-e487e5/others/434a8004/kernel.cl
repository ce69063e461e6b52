kernel void k(global float *out) {
    out[0] = trunc(NAN);
    out[1] = trunc(0.0f);
}
