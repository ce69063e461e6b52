kernel void k(global int *out) {
    volatile short x0 = 0;
    volatile ushort x1 = 0;
    out[0] = (short)(ushort)((ushort)(x1 ^ abs((short)((short)(x0 ^ -32768) ^ (short)(x0 ^ (short)((uint)get_global_size(0) >> 30))))) ^ (ushort)(x1 ^ (ushort)((uint)get_global_size(0) >> 30))) >> 4;
}
