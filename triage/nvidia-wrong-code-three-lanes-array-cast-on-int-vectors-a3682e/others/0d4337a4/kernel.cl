kernel void k(global uint3 *out) {
    uint3 a[2] = {(uint3)(1), (uint3)(1)};
    out[0] = a[1];
}
