#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global half2 *out, half2 n, global const ushort2 *in) {
    out[0] = shuffle(n, in[0]);
}
