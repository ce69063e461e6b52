typedef struct { ulong f0; short f1; } S;

kernel void k(S args) {
}
