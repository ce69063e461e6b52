typedef struct { ulong f0; ulong f1; } S;

kernel void k(global const char *in0, global const ulong *in1, char n0, constant char *in2, global ulong *out0, long n1, global ulong *out1, long n2, global char *out2, global ulong *out3, global ulong *out4) {
    uint x0 = get_global_id(0);
    ulong x1 = x0;
    ulong x2 = 0;
    x1 = x1 * 31 + in2[x0 % 4];
    ulong x3 = (in1[x0] | 80) - n0;
    char x4 = convert_char_rtn((char)(in1[x0] + x3));
    int x5 = get_global_size(0);
    for (long i0 = (int)x0; i0 < n1; i0 += x5)
        out0[i0] = abs(popcount(x3));
    x3 %= 18;
    x2 += clamp(in1[x0], 0x27b7c80a546e800dUL, 0x579baf38beaf3125UL);
    if (x4 < in2[3]) {
        x2 += (ulong)(char)x3;
        ulong x6 = convert_ulong_sat_rte(popcount((ulong)x4));
        x1 += x6;
    } else {
        if ((in1[x0] + 148) % 4 == 0) {
            int x7 = get_global_size(0);
            for (long i1 = (int)x0; i1 < n2; i1 += x7)
                out1[i1] = popcount((char)x0) - x3;
            x4 ^= clamp((char)(in0[x0] >> 7), (char)-78, (char)127);
            x2 ^= in1[x0] / 0xffffffff80000000UL;
        } else {
            x3 += in1[x0] * 0xffffffffffffffffUL;
            x4 = in0[x0];
        }
    }
    x4 += (x3 & 1 ? in1[x0] : in1[x0]) & 2 ? in0[x0] ^ -45 ^ (char)(hadd(x4, (char)127) <= x3) : convert_char_rte((ulong)x4);
    S s = {in1[x0], in1[x0]};
    out2[x0] = x4;
    x1 = x1 * 31 + s.f0;
    x2 ^= s.f1;
    out3[x0] = x1;
    out4[x0] = x2;
}
