typedef struct { uchar f0; uchar f1; uchar f2; uchar f3; uchar f4; } S;

__attribute__((noinline)) uint helper(uint n, S args) {
    return args.f1 ? 0 : n;
}

kernel void k(global uint *out, S args) {
    uint x = helper(get_global_id(0), args);
    out[get_global_id(0)] = x;
}
