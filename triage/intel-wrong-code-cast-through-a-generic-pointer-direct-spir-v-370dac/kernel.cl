typedef struct { uchar2 f0; } S;

kernel void k(S args, global uint2 *out) {
    uint2 v = convert_uint2(args.f0);
    args.f0 = (uchar2)(0);
    out[get_global_id(0)] = v;
}
