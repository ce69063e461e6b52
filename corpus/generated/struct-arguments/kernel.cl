typedef struct { char f0; } S0;
typedef struct { char f0; } S1;

__attribute__((reqd_work_group_size(3, 2, 2)))
kernel void k(global uint *out0, global const char *in0, global const int *in1, global const char *in2, global char *out1, global S0 *out2, char n, S1 args, global uint *out3, global int *out4, global int *out5, global uint *out6) {
    uint x0 = ((uint)get_global_id(2) * (uint)get_global_size(1) + (uint)get_global_id(1)) * (uint)get_global_size(0) + (uint)get_global_id(0);
    uint x1 = x0;
    uint x2 = ((uint)get_local_id(2) * (uint)get_local_size(1) + (uint)get_local_id(1)) * (uint)get_local_size(0) + (uint)get_local_id(0);
    global uint *p0 = out0 + (((uint)get_group_id(2) * (uint)get_num_groups(1) + (uint)get_group_id(1)) * (uint)get_num_groups(0) + (uint)get_group_id(0)) * 2;
    char x3 = in0[x0];
    int x4 = in1[x0];
    char x5 = in2[x0];
    global char *p1 = out1 + x0 * 2;
    p1[(x3 >> 5) & 1] ^= rotate(x5, x3);
    out2[x0].f0 ^= max(vload2(0, p1).y, (char)x2);
    x1 = x1 * 33 + args.f0;
    x1 += args.f0;
    x1 ^= args.f0;
    int x6 = (int)((uint)x4 << 1) ^ ((int)(char)x4 <= x0);
    x4 ^= mul_hi(x6, (int)n);
    x1 += max(x5, p1[x2 % 2]);
    int x7 = (uint)get_global_id(0) ^ (x6 == vload2(0, p1).x);
    int x8 = 0;
    while (x8 <= 3) {
        x8++;
        int x9 = 3;
        while (x9 > 0) {
            x9--;
            x7 |= (int)((uint)x4 + x7);
            switch ((int)(abs_diff(vload2(0, p1).y, x3) & 7) * -7) {
            case -21:
            default:
                atomic_xor(&p0[x4 % 2u], max((uint)vload2(0, p1).y, (uint)x7));
            }
            switch (-x9 & 7) {
            case 1:
                x1 = x1 * 3 + x6;
            case 2: {
                int x10 = ~abs_diff((int)n, (int)x5);
                x4 += ~(out2[x0].f0 % x4);
                x1 += x10;
                break;
            }
            default: {
                x1 = x1 * 31 + bitselect((char)x7, n, (char)x2);
                int x11 = mad24((int)((uint)x4 * 1816578722) >> 17, 88941674 >> 17, x6);
                x1 = x1 * 3 + x11;
                break;
            }
            }
        }
        x1 += p1[n & 1] ^ 64;
        x1 += x8;
    }
    x1 ^= x7;
    p1[1] -= x6;
    uint x12 = atomic_cmpxchg(&out3[x0], (args.f0 ^ x0) & 4 ? out3[x0] : mul_hi((uint)vload2(0, p1).y, 0x5b32394bu), x4 ^ (uint)(x3 > x4));
    x7 += x0 / (x4 | 1);
    out4[x0] = x4;
    out5[x0] = x7;
    x1 ^= x12;
    out6[x0] = x1;
}
