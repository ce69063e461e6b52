kernel void k(global short *out, short n) {
    volatile int x0 = 0;
    volatile short x1 = 0;
    volatile int x2 = 0;
    short x3 = ((x2 = ((x0 = 0), (int)(x0 ^ (int)((uint)get_global_size(0) >> 30))) < ((x1 = (short)0), (short)(x1 ^ (short)((uint)get_global_size(0) >> 30)))), (int)(x2 ^ (int)((uint)get_global_size(0) >> 30)));
    for (uint i = 0; i < 3; i++)
        x3 = min(x3, (short)(i - n));
    out[0] = x3;
}
