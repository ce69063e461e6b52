kernel void k(global float2 *out, global const short2 *in) {
    out[0] = convert_float2(convert_ulong2(in[0]));
}
