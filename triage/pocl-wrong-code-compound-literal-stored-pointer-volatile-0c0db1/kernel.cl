typedef struct { private char *volatile f0; ulong f1; private ulong *f2; } S;

kernel void k(global ulong *out) {
    S s;
    s = (S){0, 0, &s.f1};
    s.f2[0] = 0;
    out[0] = s.f1;
}
