const sampler_t mode = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

kernel void k(read_only image3d_t picture, global int4 *out) {
    out[0] = read_imagei(picture, mode, (int4)(0));
}
