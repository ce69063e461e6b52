kernel void k(global float *out) {
    out[0] = convert_float(0.0f);
}
