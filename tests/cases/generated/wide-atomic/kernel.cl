#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
typedef struct __attribute__((packed)) __attribute__((aligned(8))) { char f0; char f1; char f2; long f3; long f4; } S;

kernel void k(global ulong *out0, global const char *in0, global const char *in1, global const char *in2, long n0, S args, global ulong *out1, int n1, uint n2, global long *out2, global char *out3, global ulong *out4, global ulong *out5) {
    uint x0 = get_global_id(0);
    ulong x1 = x0;
    ulong x2 = 0;
    uint x3 = get_local_id(0);
    global ulong *p = out0 + (uint)get_group_id(0) * 2;
    char x4 = in0[x0];
    char x5 = in1[x0];
    char x6 = in2[x0];
    x2 ^= args.f0;
    x2 += args.f1;
    args.f3 ^= add_sat((long)x6, 30L);
    long x7 = -add_sat((long)x6, 30L);
    args.f3 -= add_sat((long)x5, 7L);
    ulong x8 = atom_xor(&out1[x0], (ulong)args.f3);
    x4 ^= upsample((char)x3, (uchar)190);
    x1 += add_sat(x4, (char)0);
    x2 += x4 ^ -16;
    char x9 = upsample(x4, (uchar)25) * (x7 ^ (char)(x0 != x6));
    x2 ^= x4;
    char x10 = add_sat((char)(upsample(x4, (uchar)25) * (x7 ^ (char)(x0 != x6))), x4);
    x1 += x5 | n0;
    if (add_sat(n0, n0) % 3 == 0) {
        x1 = x1 * 3 + (x10 - x5);
        for (int i = 0; i != 2; i += n1) {
            atom_xor(&p[x6 & 1], add_sat((ulong)x4, (ulong)x7));
            if (x3 >= n2) {
                x9 -= x10 * -41;
                x4 |= 7;
            }
        }
    }
    x1 += add_sat((long)(x6 >> 44), (long)x4);
    out2[x0] = x7;
    out3[x0] = x9;
    x2 += x8;
    out4[x0] = x1;
    out5[x0] = x2;
}
