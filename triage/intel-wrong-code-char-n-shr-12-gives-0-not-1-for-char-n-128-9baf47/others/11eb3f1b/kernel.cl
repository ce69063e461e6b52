kernel void k(global int2 *out) {
    int2 v = (int2)(1, (-2147483647 - 1));
    for (uint i = 0; i < 2; i++)
        v = as_int2(-as_uint2(v));
    out[0] = v < (int2)(0);
}
