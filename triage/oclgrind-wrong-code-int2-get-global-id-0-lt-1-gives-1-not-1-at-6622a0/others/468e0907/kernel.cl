kernel void k(global uint2 *out) {
    out[0] = (uint)get_global_id(0) >= (uint2)(1) ? (uint2)(get_global_id(0)) : (uint2)(1);
}
