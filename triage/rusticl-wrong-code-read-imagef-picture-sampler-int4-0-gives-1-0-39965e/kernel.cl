kernel void k(read_only image3d_t picture, sampler_t sampler, global float4 *out) {
    out[0] = read_imagef(picture, sampler, (int4)(0));
}
