typedef struct __attribute__((aligned(16))) { uint f0; } S;

kernel void k(global uint *out0, global uint *out1, global const uint *in0, global const uint *in1, global const uint *in2, global uint *out2, uint n0, S args, uint n1, global uint *out3, global uint *out4, global uint *out5) {
    out2[get_global_id(0)] = 0;
}
