kernel void k(global float *out, uint n) {
    float x = 12.96875f;
    for (uint i = 0; i < n; i = i + 1)
        x = x + 0x1.4a509ep0f;
    out[0] = x;
}
