#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global half *out, half n) {
    out[0] = rsqrt(n);
}
