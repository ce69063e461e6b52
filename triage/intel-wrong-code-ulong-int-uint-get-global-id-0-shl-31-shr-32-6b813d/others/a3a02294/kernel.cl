kernel void k(global ulong *out) {
    out[get_global_id(0)] = (int)((uint)get_global_id(0) << 31);
}
