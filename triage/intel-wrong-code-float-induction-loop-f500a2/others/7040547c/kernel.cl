kernel void k(uint n0, global float *out, float n1) {
    float x = 0.0f;
    for (uint i = 0; i < n0; i = i + 1) {
        out[i] = x;
        x = x + n1;
    }
}
