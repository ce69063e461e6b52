typedef struct { uint f0; private uint *f1; private const short *f2; } S;

__attribute__((noinline)) uint helper(private S *p) {
    p->f1[0] = ~p->f0;
    uint x = p->f2[0];
    p->f1[0] = p->f0;
    return x;
}

kernel void k(ushort n, global uint *out) {
    S s;
    s = (S){0, &s.f0, (private short *)&n};
    uint x = helper(&s);
    s.f0 += x;
    out[0] = s.f0;
}
