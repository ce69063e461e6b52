kernel void k(global float *out0, global int *out1) {
    out0[0] = lgamma_r(-1317488.125f, &out1[0]);
}
