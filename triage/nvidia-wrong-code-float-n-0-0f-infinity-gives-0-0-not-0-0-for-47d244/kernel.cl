kernel void k(global float *out, uint n) {
    out[0] = -(float)!(n && 0.0f >= -INFINITY);
}
