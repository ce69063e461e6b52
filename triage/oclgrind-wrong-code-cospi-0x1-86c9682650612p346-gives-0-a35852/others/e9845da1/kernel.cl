kernel void k(global float *out) {
    out[0] = cospi(-0.5f);
}
