#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global half *out) {
    out[0] = convert_half_rtp(0);
}
