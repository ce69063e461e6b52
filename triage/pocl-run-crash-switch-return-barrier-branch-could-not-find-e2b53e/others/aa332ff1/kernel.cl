kernel void k(global uint *out, uint n) {
    uint x = 0;
    switch (n) {
    case 2:
        x = (uint)1;
    default:
        break;
    case 1:
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[0] = x;
}
