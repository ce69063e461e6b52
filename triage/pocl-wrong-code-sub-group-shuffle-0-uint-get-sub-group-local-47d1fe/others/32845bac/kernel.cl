kernel void k(global const float *in, global uint *out) {
    float x0 = in[get_sub_group_id()];
    float x1 = sub_group_scan_inclusive_min(in[get_sub_group_id()]);
    out[get_global_id(0)] = as_uint(x1) ^ as_uint(x0);
}
