kernel void k(uint n0, global uint *out, uint n1) {
    uint x = 0;
    switch (n1) {
    case 1:
        if (n0)
            return;
        break;
    default:
        x = 1;
    case 3:;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[0] = x;
}
