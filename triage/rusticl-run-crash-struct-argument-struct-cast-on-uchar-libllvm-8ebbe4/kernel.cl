typedef struct { uchar f0[32]; } S;

kernel void k(S args, global uint *out) {
    out[0] = args.f0[get_global_id(0)];
}
