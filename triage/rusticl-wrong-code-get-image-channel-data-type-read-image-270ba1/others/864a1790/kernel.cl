const sampler_t mode = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void k(read_only image2d_t picture, global float4 *out0, global int *out1) {
    out0[0] = read_imagef(picture, mode, (float2)(0.0f));
    out1[0] = get_image_channel_data_type(picture) == CLK_UNORM_INT16;
}
