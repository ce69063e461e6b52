kernel void k(read_only image2d_t picture, sampler_t sampler, global uint4 *out0, global int *out1) {
    out0[0] = read_imageui(picture, sampler, (int2)(0));
    out1[0] = get_image_channel_data_type(picture) == CLK_UNSIGNED_INT16;
}
