kernel void k(global uint3 *out) {
    out[0] = (uint3)((uint2)(0), ((uint3)(0)).x);
}
