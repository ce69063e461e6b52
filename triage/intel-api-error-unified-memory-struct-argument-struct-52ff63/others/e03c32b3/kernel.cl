typedef struct { uint f0; ulong f1; ulong f2; long f3; } S;

kernel void k(S args) {
}
