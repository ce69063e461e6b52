typedef struct { private uint *volatile f0; } S;

kernel void k(global uint *out) {
    uint x;
    S s = {&x};
    s.f0[0] = 0;
    out[0] = x;
}
