const sampler_t mode = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;

kernel void k(read_only image2d_array_t picture, global float4 *out) {
    out[0] = read_imagef(picture, mode, (int4)(0, 0, 1, 0));
}
