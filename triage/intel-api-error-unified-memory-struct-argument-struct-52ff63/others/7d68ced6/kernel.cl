typedef struct { uint f0; ulong f1; ulong f2; long f3; } S;

kernel void k0(void) {
}

kernel void k2(S args) {
}
