void helper(global float4 *p, read_only image2d_t picture, sampler_t sampler) {
    p[0] = read_imagef(picture, sampler, (int2)(1));
}

kernel void k(read_only image2d_t picture, sampler_t sampler, global float4 *out) {
    helper(&out[0], picture, sampler);
}
