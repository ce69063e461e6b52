kernel void k(uint n, global float *out) {
    float x = 0.0f;
    for (uint i = 0; i < n; i = i + 1) {
        out[0] = x;
        x = x + 0x1.c21a1cp-14f;
    }
}
