kernel void k(global uint *out0, uint n, global const uint *in, global uint *out1) {
    local uint tile[44];
    for (uint i0 = 0; i0 < 22; i0++)
        (&tile[(uint)get_global_id(0) * 22])[i0] = 0;
    out0[get_global_id(0)] = (&tile[(uint)get_global_id(0) * 22])[0];
    uint x = 0;
    #pragma unroll 3
    for (uint i1 = 0; i1 < n; i1 = 14) {
        x = x + in[0];
        out1[get_global_id(0)] = x;
    }
}
