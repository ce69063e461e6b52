typedef struct { uint f0[16]; } S;

kernel void k(global uint8 *out, S args) {
    args.f0[get_global_id(0)] = 0;
    out[get_global_id(0)] = (uint8)((uint4)(args.f0[0]), (uint4)(0));
}
