#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global int *out) {
    int x = 0;
    frexp((half)1.0f, &x);
    out[0] = x;
}
