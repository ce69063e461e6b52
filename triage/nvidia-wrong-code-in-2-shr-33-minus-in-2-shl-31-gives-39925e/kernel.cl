kernel void k(global ulong *out, global const ulong *in) {
    out[0] = (in[2] >> 33) - (in[2] << 31);
}
