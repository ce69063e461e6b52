kernel void k(global float *out0, global float *out1, uint n, global int *out2) {
    uint x = 1.0f;
    for (uint i0 = 0; i0 < 1; i0 = 1)
        x = 0.0f;
    out0[get_global_id(0)] = x;
    out1[get_global_id(0)] = 0.0f;
    #pragma unroll 8
    for (uint i1 = 0; i1 < n; i1 = i1 + 1)
        (out2 + (uint)get_global_id(0) * 27)[i1] = 0;
}
