kernel void k(global short2 *out) {
    out[0] = (ushort2)(0, 1) && (ushort2)(1);
}
