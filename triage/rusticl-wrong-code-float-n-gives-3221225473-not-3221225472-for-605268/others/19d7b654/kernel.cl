kernel void k(global ulong *out, ulong n) {
    out[0] = convert_ulong(convert_float(n));
}
