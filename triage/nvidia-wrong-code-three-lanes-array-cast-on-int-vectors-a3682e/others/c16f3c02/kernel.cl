typedef struct { volatile int3 f0[2]; } S;

kernel void k(global int3 *out) {
    S s;
    s = (S){{(int3)(1), (int3)(1)}};
    out[0] = s.f0[1];
}
