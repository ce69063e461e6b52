kernel void k(global int *out) {
    out[get_global_id(0)] = -(ulong)(int)((uint)get_global_id(0) << 31) >> 32;
}
