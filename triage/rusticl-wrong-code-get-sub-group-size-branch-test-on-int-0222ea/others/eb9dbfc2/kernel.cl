#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global const half *in, global ushort *out) {
    half x = sub_group_shuffle(in[(uint)get_sub_group_local_id() + (uint)get_sub_group_id()], ((uint)get_sub_group_local_id() + 5) % (uint)get_sub_group_size());
    out[get_global_id(0)] = as_ushort(x) ^ as_ushort(in[((uint)get_sub_group_local_id() + 5) % (uint)get_sub_group_size() + (uint)get_sub_group_id()]);
}
