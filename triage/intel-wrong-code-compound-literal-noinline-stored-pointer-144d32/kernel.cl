typedef struct { uint3 f0; private uint3 *f1; } S;

__attribute__((noinline)) uint helper(private S *p) {
    uint x = 1;
    p->f1[0] ^= p->f0;
    p->f1[0] = p->f0;
    if (p->f1[0].x)
        x = 0;
    return x;
}

kernel void k(global uint *out) {
    S s;
    s = (S){(uint3)(1), &s.f0};
    uint x = helper(&s);
    out[0] = x;
}
