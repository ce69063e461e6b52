kernel void k(global uint *out, global const uint *in) {
    for (uint i = 0; i < (uint)get_sub_group_size(); i++)
        out[0] = in[i];
}
