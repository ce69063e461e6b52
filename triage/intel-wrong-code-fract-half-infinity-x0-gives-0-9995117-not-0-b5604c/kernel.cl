#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global uint *out) {
    half x0 = (half)0.0f;
    half x1 = fract((half)INFINITY, &x0);
    out[0] = as_ushort(x1);
}
