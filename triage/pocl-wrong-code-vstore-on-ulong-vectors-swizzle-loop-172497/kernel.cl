kernel void k(global ulong *out0, global ulong *out1, global const ulong2 *in) {
    ulong x = 0;
    for (int i = in[0].x % 4; i >= 0; i--) {
        vstore2((ulong2)(0), 0, out0);
        x += i;
    }
    out1[0] = x;
}
