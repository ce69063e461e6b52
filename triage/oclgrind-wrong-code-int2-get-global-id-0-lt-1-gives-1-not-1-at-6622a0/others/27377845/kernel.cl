kernel void k(global long2 *out, ulong n) {
    out[0] = n > (ulong2)(0);
}
