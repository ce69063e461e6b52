const sampler_t mode = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void k(read_only image1d_array_t picture, global uint4 *out) {
    out[0] = read_imageui(picture, mode, (int2)(0, 1));
}
