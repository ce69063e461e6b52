typedef struct { uchar f0[3]; } S;

kernel void k(global int *out, S args) {
    out[0] = 1 + args.f0[1];
}
