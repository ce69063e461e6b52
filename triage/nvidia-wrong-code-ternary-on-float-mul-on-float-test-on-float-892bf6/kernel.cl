#pragma OPENCL FP_CONTRACT OFF

kernel void k(global float *out) {
    float x = 0.0f * -0.0f;
    out[0] = x < 0.0f ? x : 0.0f;
}
