const sampler_t mode0 = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
const sampler_t mode1 = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

void helper0(global float4 *p, read_only image1d_array_t picture, sampler_t sampler, float2 n) {
    p[0] = read_imagef(picture, sampler, n);
}

void helper1(global float4 *p, read_only image1d_array_t picture, sampler_t sampler, int2 n) {
    p[0] = read_imagef(picture, sampler, n);
}

kernel void k(read_only image1d_array_t picture, global const float2 *in0, global float4 *out0, global const int2 *in1, global float4 *out1, global int *out2) {
    uint x = get_global_id(0);
    helper0(&out0[x], picture, mode0, in0[x]);
    helper1(&out1[x], picture, mode1, in1[x]);
    out2[x] = get_image_channel_data_type(picture) == CLK_UNORM_INT8;
}
