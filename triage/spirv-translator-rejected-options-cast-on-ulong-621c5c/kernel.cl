kernel void k(global int *out) {
    uint x = convert_ulong(0);
    out[0] = 0;
}
