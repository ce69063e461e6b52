kernel void k(void) {
    uint a[4] = {0};
    do {
        for (uint i0 = 0; i0 < 4; i0++)
            a[i0] = 0;
        for (uint i1 = 0; i1 < 4; i1++)
            a[0] = a[i1];
    } while (a[0]);
}
