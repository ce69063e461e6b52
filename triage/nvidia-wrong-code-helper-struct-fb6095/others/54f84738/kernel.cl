typedef union { uint f0; uint f1; } U;

void helper(private U *p0, private U *p1, U args) {
    p0->f1 = 1;
    p1->f1 = args.f0;
}

kernel void k(global uint *out) {
    U s = {0};
    helper(&s, &s, s);
    out[0] = s.f1;
}
