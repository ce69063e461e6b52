typedef struct { int4 f0; constant int *f1; } S;
constant int lut0[1] = {0};
constant S lut1[2] = {{(int4)(71, 889287697, 8, 2), &lut0[0]}};
constant int *constant *constant lut2 = &lut1[1].f1;

kernel void k(void) {
    constant int *p = lut2[0];
    barrier(CLK_LOCAL_MEM_FENCE);
}
