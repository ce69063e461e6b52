kernel void k(global const float *in, global float *out0, global float *out1) {
    uint x = get_global_id(0);
    out0[x] = asinh(in[x]);
    if (x == 0) {
        out1[0] = asinh(0x1.4192e8p-1f);
        out1[1] = asinh(17.0f);
        out1[2] = asinh(0x1.57b11ep2f);
        out1[3] = asinh(0x1.2dc91ep6f);
        out1[4] = asinh(0x1.b5c3d2p8f);
        out1[5] = asinh(0x1.a5163p4f);
        out1[6] = asinh(0x1.00006ep0f);
        out1[7] = asinh(INFINITY);
        out1[8] = asinh(809385.8125f);
        out1[9] = asinh(-1074.671875f);
        out1[10] = asinh(0x1.d88a5ep-55f);
        out1[11] = asinh(-0x1.0a3ffep9f);
    }
}
