kernel void k(global int *out) {
    #pragma unroll 1
    while (get_global_id(0))
        out[0] = 0;
}
