kernel void k(read_only image2d_t picture, global int *out) {
    out[0] = get_image_channel_order(picture) == CLK_RA;
}
