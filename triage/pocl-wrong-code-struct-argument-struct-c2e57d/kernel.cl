typedef struct { uint f0; } S;

kernel void k(S args, global uint *out) {
    uint x = args.f0;
    args.f0 = 0;
    out[get_global_id(0)] = x;
}
