kernel void k(global uchar *out) {
    out[get_global_id(0)] += (uint)get_global_id(0);
}
