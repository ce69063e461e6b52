kernel void k(global uint2 *out, uint2 n) {
    out[0] = convert_uint2(convert_uint2((uint2)(0) < n) < convert_uint2((int2)(0)));
}
