typedef struct { int f0[21]; } S;

kernel void k(global S *out, int n) {
    out->f0[0]++;
    if (n)
        barrier(CLK_LOCAL_MEM_FENCE);
}
