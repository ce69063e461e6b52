kernel void k(global float4 *out, global const float4 *in) {
    out[0] = sin(in[0]);
}
