kernel void k(global float *out) {
    out[0] = pown(1.0f, 0);
}
