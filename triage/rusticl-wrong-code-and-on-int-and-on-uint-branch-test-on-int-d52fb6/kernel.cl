kernel void k(global uint *out, global const uint *in) {
    uint x = in[get_global_id(0)];
    if (x > 1)
        x = (x & 0xffff800fu) + ((uint)get_global_id(0) & 32752);
    out[get_global_id(0)] = x;
}
