const sampler_t mode = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;

kernel void k(read_only image2d_t picture, global int4 *out) {
    out[0] = read_imagei(picture, mode, (float2)(0x1.2aaaaap-1f));
}
