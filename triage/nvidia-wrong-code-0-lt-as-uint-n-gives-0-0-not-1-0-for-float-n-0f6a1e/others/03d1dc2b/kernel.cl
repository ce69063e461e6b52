#pragma OPENCL FP_CONTRACT OFF

kernel void k(global float *out, uint n) {
    float x = 0.0f;
    if (n)
        x = 0.0f * 0.0f;
    else
        x = -(float)get_global_id(0);
    out[0] = as_uint(x) ? 0.0f : 1.0f;
}
