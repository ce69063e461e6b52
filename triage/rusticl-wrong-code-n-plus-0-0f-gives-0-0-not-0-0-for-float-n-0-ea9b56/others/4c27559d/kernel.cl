#pragma OPENCL FP_CONTRACT OFF

kernel void k(global float *out, uint n) {
    out[0] = n * -0.0f;
}
