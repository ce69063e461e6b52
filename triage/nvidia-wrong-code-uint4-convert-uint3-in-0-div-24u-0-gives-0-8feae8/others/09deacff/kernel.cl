kernel void k(global int4 *out) {
    out[0] = (int4)(convert_int2((uint2)(0, 0xffffffdau)) / 7, (int2)(0));
}
