typedef struct { char f0[3]; } S0;
typedef struct __attribute__((packed)) { char f0; char f1; char f2; char f3; } S1;
typedef struct __attribute__((aligned(16))) { char f0; S1 f1; char f2; char f3; } S2;
typedef struct __attribute__((packed)) __attribute__((aligned(8))) { char f0; } S3;

kernel void k(global const char *in0, global const char *in1, char n0, uint n1, int n2, uint n3, global char *out0, global uint *out1) {
    uint x0 = get_global_id(0);
    uint x1 = x0;
    uint x2 = get_local_id(0);
    local char tile[4];
    char x3 = in1[x0];
    S0 s0 = {{-8, x3, x3}};
    x1 += mul_hi((char)4, add_sat(in0[x0], in0[x0]));
    S0 s1 = s0;
    s0.f0[n0 % 3u] = (int)((uint)(in0[x0] >> 3) << 3);
    int x4 = 0;
    while (x4 < (int)(in0[x0] % 7u)) {
        x4 += 3;
        if (x0 % 3 != 0)
            continue;
        s0.f0[0] = x0 * x3;
        S2 s2 = {32, {x2, in0[x0], 29, in0[x0]}, in0[x0], x3};
        x1 = x1 * 5 + x4;
        x1 = x1 * 33 + s2.f0;
        x1 = x1 * 31 + s2.f1.f0;
        x1 = x1 * 5 + s2.f1.f1;
        x1 = x1 * 3 + s2.f1.f2;
        x1 = x1 * 31 + s2.f1.f3;
        x1 = x1 * 31 + s2.f2;
        x1 = x1 * 3 + s2.f3;
    }
    x3 = ~(s1.f0[in0[x0] % 3u] >> 4);
    for (int i0 = 3; i0 >= 0; i0--)
        s1.f0[(x0 ^ 2) % 3] -= 4 * x3;
    char x5 = (x3 ^ (char)!x3) + 46;
    tile[x2] = min(x5, (char)-121);
    barrier(CLK_LOCAL_MEM_FENCE);
    x1 = x1 * 5 + tile[3 - x2];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[x2] = in0[x0] ^ (char)(x3 == x5);
    x1 += min((char)(30 * in0[x0]), x5) + hadd((char)(in0[x0] + x0), (char)-60);
    char x6 = -(x2 + tile[x2]);
    x1 = x1 * 33 + x6;
    barrier(CLK_LOCAL_MEM_FENCE);
    x1 = x1 * 31 + tile[3 - x2];
    x5 = (x3 + s0.f0[x5 % 3u]) >> (x2 - x5);
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[x2] = convert_char_rtn(x5);
    barrier(CLK_LOCAL_MEM_FENCE);
    x1 += tile[(x2 + 3) % 4];
    S3 s3 = {x5};
    if (x2 >= n1)
        return;
    x1 = x1 * 31 + s3.f0;
    barrier(CLK_LOCAL_MEM_FENCE);
    char a[3][3] = {{x5, -88, x3}, {x2, x2, x3}, {in0[x0], get_global_offset(0), x5}};
    int x7 = 0;
    while (x7 < n2) {
        x7 += 3;
        if (x2 >= n3)
            return;
        s1.f0[x2 % 3] = upsample(in0[x0], (uchar)a[x5 % 3u][x2 % 3]);
    }
    tile[x2] = n0 & in0[x0];
    a[1][x3 % 3u] += (a[x3 % 3u][in0[x0] % 3u] * tile[x2]) | add_sat(x3, tile[x2]);
    barrier(CLK_LOCAL_MEM_FENCE);
    x1 += tile[(x2 + 2) % 4];
    x5 += convert_char_rtp((char)1);
    barrier(CLK_LOCAL_MEM_FENCE);
    out0[x0] = x5;
    for (int i1 = 0; i1 < 3; i1++)
        x1 = x1 * 5 + s0.f0[i1];
    for (int i2 = 0; i2 < 3; i2++)
        x1 += s1.f0[i2];
    for (int i3 = 0; i3 < 3; i3++) {
        for (int i4 = 0; i4 < 3; i4++)
            x1 = x1 * 31 + a[i3][i4];
    }
    out1[x0] = x1;
}
