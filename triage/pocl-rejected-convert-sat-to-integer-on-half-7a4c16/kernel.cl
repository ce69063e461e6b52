#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global uint *out) {
    out[0] = convert_uint_sat((half)0.0f);
}
