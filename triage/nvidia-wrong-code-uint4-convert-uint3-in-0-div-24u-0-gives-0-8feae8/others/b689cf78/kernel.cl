kernel void k(global uint3 *out0, global int *out1, int n) {
    (&out1[0])[0] = 0;
    if (n) {
    } else {
        out0[0] = convert_uint3((int3)((int2)(0, (int)get_global_id(0)) / (int2)(-62), 0));
    }
}
