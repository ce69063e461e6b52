uint helper(uint n) {
    return (short)abs((short)(n << 15));
}

kernel void k(global uint *out, short n) {
    uint x = helper(n);
    out[0] = x;
}
