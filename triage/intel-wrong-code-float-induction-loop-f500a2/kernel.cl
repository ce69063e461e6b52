kernel void k(global float *out, int n) {
    float x = -0.0f;
    for (uint i = 0; i < n; i = i + 1) {
        out[i] = x;
        x = x + 0.0f;
    }
}
