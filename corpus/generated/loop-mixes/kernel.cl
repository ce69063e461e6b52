#pragma OPENCL FP_CONTRACT OFF

ulong helper0(float n) {
    ulong x = 963;
    n += fma(n, n, n);
    x += as_uint(fmax(n, -1000000.0f));
    return x;
}

ulong helper1(float n0, char n1) {
    ulong x = 103;
    n1 ^= n1;
    x = x * 31 + as_uint(n0);
    return x;
}

__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void k(global const char *in0, global const float *in1, global const float *in2, float n0, long n1, int n2, global ulong *out) {
    uint x0 = get_global_id(0);
    ulong x1 = x0;
    char x2 = in0[x0];
    float x3 = in1[x0];
    float x4 = in2[x0];
    volatile char x5 = x2;
    for (char i0 = 0; i0 <= n1; i0++) {
        if ((x2 ^ i0) < x5) {
            float x6 = floor(x4);
            x1 = x1 * 5 + as_uint(x6);
        } else {
            ulong x7 = helper0(x3);
            ulong x8 = helper0(n0 * x3);
            x1 = x1 * 31 + x7;
            x1 += x8;
        }
        short a[6];
        for (int i1 = 0; i1 < 6; i1++)
            a[i1] = 156 ^ x0 ^ i1;
        short x9 = a[i0];
        for (long i2 = 0; i2 < n2; i2++) {
            if (a[i2] > (&a[0])[i2]) {
                x9 = i2;
                break;
            }
        }
        ulong x10 = helper1(n0 + 40.0f, -7 * x2);
        for (long i3 = 0; i3 < 6; i3++)
            x1 = x1 * 33 + a[i3];
        x1 = x1 * 31 + x9;
        x1 = x1 * 31 + x10;
    }
    out[x0] = x1;
}
