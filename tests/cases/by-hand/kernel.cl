kernel void k(read_only image2d_t picture, sampler_t edge, global float *out) {
    out[0] = read_imagef(picture, edge, (int2)(9, 9)).y;
    printf("%d wide\n", get_image_width(picture));
}
