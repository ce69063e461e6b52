kernel void k(uint n, global float *out) {
    uint x0 = get_global_id(0);
    float x1 = 0.0f;
    for (uint i = 0; i < n; i = i + 1) {
        out[x0] = x1;
        x1 = x1 + 0x1.555556p0f;
    }
}
