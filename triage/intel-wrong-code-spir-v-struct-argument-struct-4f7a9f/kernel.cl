typedef struct { int f0; } S;

kernel void k(global uint *out, S args) {
    uint x = args.f0;
    args.f0 = 0;
    out[get_global_id(0)] = x;
}
