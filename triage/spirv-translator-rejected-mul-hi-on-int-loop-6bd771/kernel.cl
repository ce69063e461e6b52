kernel void k(global uint *out) {
    uint x = 0;
    for (uint i = 0; i < 9; i = i + 1)
        x = x + (mul_hi(0, 0) == 0);
    out[0] = x;
}
