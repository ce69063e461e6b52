typedef struct { uint f0; private uint *f1; private uint *private volatile *f2; uint f3; } S;

__attribute__((noinline)) uint helper(private S *p) {
    p->f2[0][0] = p->f0 + 1;
    return p->f3 + p->f0;
}

kernel void k(global uint *out) {
    S s;
    s = (S){0, &s.f0, &s.f1, 0};
    uint x = helper(&s);
    out[0] = x;
}
