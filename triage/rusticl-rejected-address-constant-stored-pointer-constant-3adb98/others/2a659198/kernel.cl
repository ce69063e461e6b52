constant short lut = -25;

kernel void k(void) {
    constant ushort *a[3] = {0, 0, (constant ushort *)&lut};
    a[0] = 0;
}
