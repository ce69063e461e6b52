kernel void k(global uint3 *out) {
    int3 a[2] = {(int3)(1), (int3)(1)};
    out[0] = convert_uint3(a[1]);
}
