kernel void k(global float *out) {
    out[0] = ceil(NAN);
    out[1] = ceil(0.0f);
}
