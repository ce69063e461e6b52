kernel void k(write_only image2d_t canvas, global const float4 *in) {
    write_imagef(canvas, (int2)(0), in[0]);
}
