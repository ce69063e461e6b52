typedef struct { char f0; } S;
constant float lut[16][2] = {{-14.0f}, {5.7f, 24.0f}, {353.0f, 0.5f}, {1.3333334f, 34.333332f}, {-6.0f, 3.6666667f}, {255.0f, 99.25f}, {128.5f, -17.333334f}, {258.5f, 398.0f}, {13.0f, 1.203125f}, {1.6666666f, 88.75f}, {0.4f, 1.0f}, {3.5f, -336.0f}, {-160.0f, 7.1f}, {24.25f}, {0.75f, 0.703125f}, {119.0f, -10.5f}};

ulong helper(float n0, float n1) {
    ulong x = 30;
    x ^= convert_char_sat(n0);
    x ^= as_uint(n0);
    x ^= as_uint(n1);
    return x;
}

kernel void k(global char *out0, global uint *out1, global const long *in0, global const float *in1, char n, constant float *in2, global long *out2, global float *out3, global ulong *out4, global ulong *out5) {
    uint x0 = get_global_id(0);
    ulong x1 = x0;
    ulong x2 = 0;
    uint x3 = get_local_id(0);
    global char *p0 = out0 + (uint)get_group_id(0) * 1;
    global uint *p1 = out1 + (uint)get_group_id(0) * 2;
    long x4 = in0[x0];
    float x5 = in1[x0];
    x1 ^= as_uint(in2[1]);
    x1 += as_uint(lut[x3][x3]);
    char x6 = x4 & n;
    p0[x3] = x6 | -119;
    barrier(CLK_GLOBAL_MEM_FENCE);
    x1 += p0[(x3 + 3) % 1];
    barrier(CLK_GLOBAL_MEM_FENCE);
    p0[x3] = x6 & n;
    S a[3] = {{x6}, {x3}, {get_group_id(0)}};
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < 3; i++)
        x1 = x1 * 33 + a[i].f0;
    barrier(CLK_GLOBAL_MEM_FENCE);
    x1 = x1 * 5 + p0[(x3 + 3) % 1];
    x1 = x1 * 5 + (convert_long_sat(x5) & 2 ? convert_char_sat(fma((float)get_global_size(0), x5, 26.0f)) : x6);
    barrier(CLK_GLOBAL_MEM_FENCE);
    x1 = x1 * 5 + as_uint((float)isnan(14.0f));
    p0[x3] = min(x6, (char)4);
    switch ((ulong)(x4 & -6) % 4) {
    case 2: {
        ulong x7 = helper(ceil(x5), (float)clz(x6));
        x1 ^= x7;
        break;
    }
    case 3:
        x6 = ~x0;
    case 0:
        atomic_or(&p1[x3], x0 >> 1);
        break;
    default:
        x4 = (n & x6) | 32L;
        break;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    x2 ^= p0[(x3 + 1) % 1];
    x5 -= lut[x3][x3] - (x5 - -87.9f);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    out2[x0] = x4;
    out3[x0] = x5;
    x2 ^= x6;
    out4[x0] = x1;
    out5[x0] = x2;
}
