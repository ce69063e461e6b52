typedef struct { volatile uint3 f0[2]; private float *f1; private float *private *f2; } S;

kernel void k(global uint3 *out) {
    S s0;
    S s1 = {{(uint3)(1), (uint3)(1)}, 0, &s0.f1};
    s0 = s1;
    out[0] = s0.f0[1];
}
