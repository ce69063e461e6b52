#pragma OPENCL FP_CONTRACT OFF

kernel void k(global float *out, float n) {
    out[0] = n * 0x1.333334p-2f * 255.0f;
}
