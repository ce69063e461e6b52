typedef struct { ushort f0; private volatile ushort *f1; } S;

kernel void k(global const ulong8 *in) {
    S s;
    s = (S){0, &s.f0};
    s.f1[0] = in[0].s4;
}
