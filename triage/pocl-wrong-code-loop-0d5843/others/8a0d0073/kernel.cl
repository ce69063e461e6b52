kernel void k(global int *out0, int n, global int *out1) {
    uint a[26];
    for (uint i0 = 0; i0 < 26; i0++)
        a[i0] = 0;
    out0[get_global_id(0)] = a[0];
    #pragma unroll 8
    for (uint i1 = 63; i1 > n; i1 = i1 - 1)
        (out1 + (uint)get_global_id(0) * 147)[i1] = 0;
}
