kernel void k(write_only image2d_t canvas, global int *out) {
    out[0] = get_image_channel_data_type(canvas) == CLK_UNORM_INT16;
}
