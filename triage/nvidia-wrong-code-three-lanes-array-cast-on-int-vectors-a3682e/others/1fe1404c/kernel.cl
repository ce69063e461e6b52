kernel void k(global uint3 *out) {
    ushort3 a[3] = {[1] = (ushort3)(1), (ushort3)(1)};
    out[0] = convert_uint3(a[2]);
}
