kernel void k(read_only image2d_t picture, global int4 *out) {
    out[0] = read_imagei(picture, (int2)(0));
}
