__attribute__((intel_reqd_sub_group_size(32)))
kernel void k(global const float *in0, global const uint *in1, global uint *out0, global int *out1) {
    uint x0 = get_global_id(0);
    if (1 < (uint)get_sub_group_size()) {
        float x1 = sub_group_broadcast(in0[(uint)get_sub_group_local_id() + (uint)get_sub_group_id()], 1u);
        out0[x0] += (uint)(as_uint(x1) ^ as_uint(in0[1 + (uint)get_sub_group_id()]));
    }
    out1[x0] = (uint)get_num_sub_groups() == ((uint)get_local_size(0) + (uint)get_max_sub_group_size() - 1) / (uint)get_max_sub_group_size();
}
