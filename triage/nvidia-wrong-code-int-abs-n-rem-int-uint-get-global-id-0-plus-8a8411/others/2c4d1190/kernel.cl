kernel void k(global const int *in, global int *out) {
    uint x = 1;
    if ((int)(in[0] < 0 ? -(uint)in[0] : in[0]) >= 0)
        x = abs(0);
    out[0] = x;
}
