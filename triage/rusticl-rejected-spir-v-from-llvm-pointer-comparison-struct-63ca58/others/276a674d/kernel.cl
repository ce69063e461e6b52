typedef struct S S;
struct S { int f0; private S *f1; };

kernel void k(void) {
    S s = {0};
    private S *p = &s;
    while (p != 0)
        p = p->f1;
}
