kernel void k(global ulong3 *out) {
    out[0] = convert_ulong3((uint3)(0) + (uint)convert_ulong3((uint3)(0)).z);
}
