typedef struct { char f0; char f1; } S;

kernel void k(global uint *out, S args) {
    out[0] = args.f1;
}
