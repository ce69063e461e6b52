kernel void k(global double *out) {
    out[0] = atanpi(-0.0);
}
