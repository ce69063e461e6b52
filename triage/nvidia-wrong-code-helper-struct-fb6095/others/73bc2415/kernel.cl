typedef struct { uint f0; } S;

uint helper(private uint *p, S args) {
    p[0] = 0;
    return args.f0;
}

kernel void k(S args, global uint *out) {
    uint x = helper(&args.f0, args);
    out[0] = x;
}
