kernel void k(global uint *out) {
    for (uint i = 0; i < 66737; i++)
        out[0] = i;
}
