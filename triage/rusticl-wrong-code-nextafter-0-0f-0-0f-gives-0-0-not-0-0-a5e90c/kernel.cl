kernel void k(global float *out) {
    out[0] = nextafter(-0.0f, 0.0f);
}
