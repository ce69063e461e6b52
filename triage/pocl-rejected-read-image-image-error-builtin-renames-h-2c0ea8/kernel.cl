kernel void k(read_only image2d_t picture, global uint4 *out) {
    out[0] = read_imageui(picture, (int2)(0));
}
