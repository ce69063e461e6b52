kernel void k(global uint *out) {
    out[0] = (mul_hi(846u, (uint)get_global_id(0)) - (ulong)get_global_id(0)) >> 1;
}
