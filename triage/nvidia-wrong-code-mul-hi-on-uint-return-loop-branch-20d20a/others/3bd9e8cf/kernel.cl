kernel void k(global uint2 *out, uint2 n, global const uint2 *in0, global const uint2 *in1) {
    uint2 v0 = in0[0];
    uint2 v1 = in1[0];
    for (uint i = 0; i < 3; i++)
        v1 = mul_hi((uint2)(1501434360), n) + v1;
    out[get_global_id(0)] = v1;
    out[(uint)get_global_id(0) + 1] = convert_int2(v0) ? v0 : (uint2)(0);
}
