#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global ushort *out) {
    half x = sub_group_scan_exclusive_min((half)0.0f);
    out[0] = as_ushort(x);
}
