typedef struct { int3 f0[4]; private int3 *f1; private int3 *private *f2; } S;

kernel void k(global int3 *out) {
    S s;
    s = (S){{(int3)(0), (int3)(0), (int3)(1), (int3)(1)}, &s.f0[3], &s.f1};
    out[0] = s.f2[0][0];
}
