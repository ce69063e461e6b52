kernel void k(global float *out0, global int *out1) {
    out0[0] = remquo(0.0f, 0.0f, &out1[0]);
}
