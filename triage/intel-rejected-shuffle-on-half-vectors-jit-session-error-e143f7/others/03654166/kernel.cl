#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global half2 *out) {
    out[0] = shuffle2((half2)((half)0.0f), (half2)((half)0.0f), (ushort2)(34));
}
