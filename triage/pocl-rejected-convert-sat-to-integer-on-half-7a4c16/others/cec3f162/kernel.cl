#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void k(global uint *out, uint n) {
    if (n)
        out[0] = ilogb((half)0.0f);
}
