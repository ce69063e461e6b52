typedef struct { uchar f0; uchar f1; uchar f2; } S;

kernel void k(global uint *out, local S *scratch) {
    scratch[get_global_id(0)] = (S){1};
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = scratch[1].f0;
}
