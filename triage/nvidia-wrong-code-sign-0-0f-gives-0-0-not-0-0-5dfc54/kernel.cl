kernel void k(global float *out) {
    out[0] = sign(-0.0f);
}
