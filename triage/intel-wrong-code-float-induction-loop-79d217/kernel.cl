kernel void k(ushort n, global float *out) {
    float x = 0.0f;
    for (ushort i = 0; i < n; i = i + 1) {
        out[0] = x;
        x = x + 1.0f;
    }
}
