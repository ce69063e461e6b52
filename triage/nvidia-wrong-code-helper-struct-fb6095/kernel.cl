typedef struct { uint f0; } S;

uint helper(private uint *p, S args) {
    p[0] = 1;
    return args.f0;
}

kernel void k(global uint *out) {
    S s = {0};
    uint x = helper(&s.f0, s);
    out[0] = x;
}
