kernel void k(global float *out, uint n, global const float *in) {
    float a[66];
    for (uint i0 = 0; i0 < 66; i0++)
        a[i0] = in[i0];
    float x = 0.0f;
    for (uint i1 = 0; i1 < n; i1 = i1 + 1)
        x = x + a[i1];
    out[0] = x;
}
