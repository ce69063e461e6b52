typedef struct { int f0; long f1; } S;

void helper(long n, constant S *p, S args) {
    uint x0 = 0xffff9843u;
    long a[4] = {0, p->f0, get_global_offset(0), n};
    for (uint i = 0; i < 0; i = 0) {
        int x1 = 0;
        x0 = x0 + 0 + a[x1];
    }
    x0 = args.f1;
}

kernel void k(constant S *in) {
    uint x = get_global_id(0);
    helper(0, in, in[0]);
}
