kernel void k(global float *out) {
    out[0] = floor(NAN);
    out[1] = floor(0.0f);
}
