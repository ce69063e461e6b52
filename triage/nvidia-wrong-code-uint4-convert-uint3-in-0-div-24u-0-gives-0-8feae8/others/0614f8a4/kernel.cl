kernel void k(global uint8 *out0, global uint *out1) {
    out0[0] = (uint8)(vload2(0, out1) % (uint2)(1819), (uint4)(0), (uint2)(0));
}
