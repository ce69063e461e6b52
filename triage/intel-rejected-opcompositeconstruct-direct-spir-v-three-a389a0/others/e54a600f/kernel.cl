kernel void k(global float3 *out) {
    out[0] = (float3)((float2)(0.0f), (float)0);
}
