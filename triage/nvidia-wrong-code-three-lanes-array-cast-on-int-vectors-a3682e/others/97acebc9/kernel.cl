kernel void k(global uint *out) {
    uint3 a[3] = {(uint3)(1), (uint3)(1), (uint3)(0, 0, 1)};
    out[0] = a[2].x;
}
