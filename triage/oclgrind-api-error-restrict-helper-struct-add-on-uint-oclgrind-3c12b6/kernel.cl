typedef struct { uint f0; } S;

uint helper(global uint *restrict p0, global const uint *p1) {
    return p0[0] + p1[0];
}

kernel void k(global uint *out0, global const uint *in, global S *out1) {
    uint x = helper(&out1->f0, &in[0]);
    out0[0] = x;
}
