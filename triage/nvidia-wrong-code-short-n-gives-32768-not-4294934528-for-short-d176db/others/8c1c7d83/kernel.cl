kernel void k(global int *out, ushort n0, uint n1) {
    out[0] = (ushort)((65534 ^ n0) + n1) == 0;
}
