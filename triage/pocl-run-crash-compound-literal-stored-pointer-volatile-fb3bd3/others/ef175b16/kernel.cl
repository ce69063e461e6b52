typedef struct { int f0[3]; int f1[2]; private volatile int *volatile f2; } S;

kernel void k(void) {
    S s;
    s = (S){{0, 0, 0}, {1}, &s.f1[0]};
}
