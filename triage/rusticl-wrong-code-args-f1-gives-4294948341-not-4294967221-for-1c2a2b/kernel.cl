typedef struct __attribute__((packed)) { char f0; uint f1; } S;

kernel void k(global uint *out, S args) {
    out[0] = args.f1;
}
