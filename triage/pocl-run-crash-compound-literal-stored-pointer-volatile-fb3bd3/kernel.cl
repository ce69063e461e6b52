typedef struct { ushort f0[2]; global const ushort *volatile f1; } S;

kernel void k(void) {
    S s;
    s = (S){{0}};
}
