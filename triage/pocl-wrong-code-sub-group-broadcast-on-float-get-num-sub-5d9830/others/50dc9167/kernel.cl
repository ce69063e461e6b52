__attribute__((intel_reqd_sub_group_size(8)))
kernel void k(global uint *out, global const uint *in) {
    uint x = 0;
    for (uint i = 0; i < (uint)get_sub_group_size(); i++)
        out[0] = in[i];
}
