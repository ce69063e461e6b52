enum E { E1 = 1 };
typedef struct __attribute__((packed)) { char4 f0; } S;

uint helper0(char2 n0, char n1, S args) {
    uint x0 = 19;
    uchar x1 = (n0.y ^ (uchar)((uint)get_global_size(0) >= n1)) + (n0.x ^ (uchar)(n0.y >= n1));
    char2 v0 = n0;
    x0 = x0 * 3 + (v0.x ^ v0.y);
    char4 v1 = args.f0;
    x0 = x0 * 31 + (v1.x ^ v1.y ^ v1.z ^ v1.w);
    x0 += x1;
    return x0;
}
uint4 helper1(uint n);

kernel void k(global const char2 *in0, global const uchar4 *in1, global char *out0, char n, constant uint4 *in2, global uint *out1, global uint *out2, global uint4 *out3, global uint2 *out4) {
    uint x0 = get_global_id(0);
    uint x1 = x0;
    uint x2 = 0;
    uint4 v0 = (uint4)(0);
    uint2 v1 = (uint2)(0);
    char2 v2 = in0[x0];
    global char *p = out0 + x0 * 17;
    x2 += p[x0 % 17];
    v0 = v0 * 33u + in2[x0];
    S s0 = {convert_char4(in1[x0])};
    if (x0 == 0)
        printf("%hhX|%-hhd|\n", (uchar)(s0.f0.z % 79), (char)(vload8(0, p + 0).s1 > x0 ? x0 : p[8]));
    uint x3 = helper0(v2 >> (char)4, mul_hi(convert_uchar4(vload4(n % 4u, p)), (uchar4)(58, 2, 8, 5)).y, s0);
    if (x0 == 0)
        printf("%9hhu|\n", (uchar)(x3 % E1));
    S s1 = s0;
    v2 ^= bitselect(v2 ^ (char2)(32), v2, v2);
    if (x0 == 0)
        printf("%c|\n", (int)(x0 + 93));
    uint4 v3 = helper1(p[n % 17u] + v2.x);
    v0 ^= convert_uint4(s0.f0);
    x1 += x3;
    v0 = v0 * 3u + convert_uint4(s1.f0);
    v0 += v3;
    out1[x0] = x1;
    out2[x0] = x2;
    out3[x0] = v0;
    out4[x0] = v1;
}

uint4 helper1(uint n) {
    uint x = 10;
    uint4 v = (uint4)(1);
    v ^= convert_uint4((uchar4)((uint)sizeof(n)) >> (uchar)1);
    return v + (uint4)(x);
}
