typedef struct { uint f0; private uint *f1; } S;

kernel void m2_k(global const uint *in) {
    uint x0 = 0;
    uint x1 = 0;
}

kernel void m3_k(global uint *out0, global uint *out1) {
    out0[(uint)get_global_id(0) + 0] = 0;
    S s;
    private S *p = &s;
    s = (S){0, &p->f0};
    p->f1[0] += 0;
    uint x = 0;
    out1[get_global_id(0)] = 0;
}
