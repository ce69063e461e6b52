kernel void k(int n, global float *out) {
    float x = -8815575.0f;
    for (uint i = 0; i < n; i = i + 1) {
        out[0] = x;
        x = x + -6.203125f;
    }
}
