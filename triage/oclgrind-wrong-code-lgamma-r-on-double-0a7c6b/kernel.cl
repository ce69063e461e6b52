kernel void k(global double *out0, global int *out1) {
    out0[0] = lgamma_r(-0x1.9f59fff959323p15, &out1[0]);
}
