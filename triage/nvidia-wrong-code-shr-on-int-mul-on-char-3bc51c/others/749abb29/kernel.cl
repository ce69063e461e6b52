kernel void k(global uint *out) {
    uint x = (uint)get_global_id(0) >> 1;
    out[get_global_id(0)] = (uint)(char)x * 116 + (uint)(char)(x >> 8) * 3;
}
