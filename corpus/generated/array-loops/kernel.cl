kernel void k(int n0, int n1, global const int *restrict in0, int n2, global const int *restrict in1, global const int *restrict in2, global int *restrict out0, int n3, global const float *restrict in3, float n4, global const float *restrict in4, global float *restrict out1, int n5, global const uchar *restrict in5, uchar n6, global const uchar *restrict in6, global const uchar *restrict in7) {
    uint x0 = get_global_id(0);
    int x1 = in0[x0];
    int x2 = (int)(n0 - (x0 & 3));
    global const int *p0 = in1 + x0 * 26;
    global const int *p1 = in2 + x0 * 26;
    int x3 = x1;
    for (int i0 = 0; i0 < x2; i0 = i0 + 1)
        x3 = p0[i0] <= p1[i0] ? n2 : x3;
    out0[x0] = x3;
    float x4 = in3[x0];
    global const float *p2 = in4 + x0 * 26;
    global float *p3 = out1 + x0 * 26;
    float x5 = n4;
    int x6 = -1;
    for (int i1 = 0; i1 < 7; i1 = i1 + 1) {
        if (p2[i1] >= x5) {
            x5 = p2[i1];
            x6 = i1;
        }
    }
    p3[0] = x5;
    out0[x0 + 6] = x6;
    uchar x7 = in5[x0];
    global const uchar *p4 = in6 + x0 * 22;
    uchar a0[22];
    for (int i2 = 0; i2 < 22; i2++)
        a0[i2] = p4[i2];
    global const uchar *p5 = in7 + x0 * 22;
    uchar a1[22];
    for (int i3 = 0; i3 < 22; i3++)
        a1[i3] = p5[i3];
    int x8 = (int)n6;
    for (int i4 = 0; i4 < 3; i4 = i4 + 1)
        x8 = x8 + (int)abs((int)(char)a0[i4] - (int)(char)a1[i4]);
    out0[x0 + 12] = x8;
}
