const sampler_t mode = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

void helper(sampler_t sampler) {
}

kernel void k(sampler_t sampler) {
    helper(mode);
}
