kernel void k(global float *out0, global int *out1) {
    out0[0] = lgamma_r(1.0f, &out1[0]);
}
