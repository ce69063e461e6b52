kernel void k(global float *out, uint n) {
    float x = 0.0f;
    for (uint i = 0; i < n; i = i + 1)
        x = x + -0x1.555556p3f;
    out[0] = x;
}
