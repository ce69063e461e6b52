kernel void k(global short2 *out, global const ushort2 *in) {
    out[0] = (-in[0] & (ushort2)(32768)) == (ushort2)(0);
}
