typedef union { char f0; char f1; } U;

kernel void k(global const char *in0, global const ushort *in1, global const char *in2, short n0, constant ushort *in3, uint n1, global uint *out0, global uint *out1) {
    uint x0 = (uint)get_global_id(1) * (uint)get_global_size(0) + (uint)get_global_id(0);
    uint x1 = x0;
    uint x2 = 0;
    ushort x3 = in1[x0];
    x1 ^= in3[0];
    U s = {in2[x0]};
    ushort x4 = (int)((uint)in2[x0] << 2);
    if (select(x3, x4, x4) % 4u != 0) {
        if (abs_diff((short)x3, (short)-10185) < x3) {
            if (x0 == n1)
                return;
            x3 ^= (ushort)in0[x0];
            x2 = x2 * 33 + (x3 ^ (mul_hi((short)-28, (short)in0[x0]) | (x4 / -25223)));
            if (in2[x0] <= (uint)get_global_id(0)) {
                x1 ^= (in2[x0] + x3) >> 2;
                s.f1 -= in0[x0];
            } else {
                s.f0 += mul_hi(in2[x0], in2[x0]) ^ (char)(mul_hi(in2[x0], (char)x0) <= in2[x0]);
            }
        }
    }
    x1 += s.f1;
    out0[x0] = x1;
    out1[x0] = x2;
}
