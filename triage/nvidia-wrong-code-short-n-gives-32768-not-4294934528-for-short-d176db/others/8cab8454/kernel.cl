kernel void k(global ushort *out) {
    out[get_global_id(0)] = (char)((uint)get_global_id(0) * -32);
}
