kernel void k(global uint *out0, global float *out1) {
    float x = fract(INFINITY, &out1[0]);
    out0[0] = as_uint(x);
}
