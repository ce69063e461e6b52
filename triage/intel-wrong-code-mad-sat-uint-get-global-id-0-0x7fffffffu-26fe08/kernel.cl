kernel void k(global uint *out) {
    out[get_global_id(0)] = mad_sat((uint)get_global_id(0), 0x7fffffffu, 0xcc575854u);
}
