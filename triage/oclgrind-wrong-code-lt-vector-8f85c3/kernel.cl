kernel void k(global uint2 *out) {
    out[0] = convert_uint2((uint2)(get_global_id(0)) < 1u);
}
