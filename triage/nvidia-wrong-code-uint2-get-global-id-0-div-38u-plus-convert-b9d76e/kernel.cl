kernel void k(global uint *out) {
    out[0] = ((uint2)(get_global_id(0)) / 38u + convert_uint2((uint2)(1))).y;
}
