typedef struct { uint f0; private uint *f1; } S;

__attribute__((noinline)) uint helper(private S *p) {
    p->f1[0] = 0;
    return p->f0;
}

kernel void k(global uint *out) {
    S s0;
    S s1 = {1, &s0.f0};
    s0 = s1;
    uint x = helper(&s0);
    out[0] = x;
}
