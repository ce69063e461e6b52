kernel void k(global uint *out0, global float *out1) {
    float x = fract(-0.0f, &out1[0]);
    out0[0] = as_int(x);
}
