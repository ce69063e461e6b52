kernel void k(global ulong *out, ulong n) {
    out[0] = rotate(n, 0xffffffffffffffe0UL);
}
