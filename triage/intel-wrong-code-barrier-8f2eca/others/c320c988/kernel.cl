typedef struct { int f0; } S;

void helper(float n0, uint n1, local S *p) {
    p[n1] = (S){n0};
    barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void k(global int *out) {
    local S tile[2];
    float a[2] = {1.0f};
    helper(-a[get_global_id(0)], get_global_id(0), &tile[0]);
    out[get_global_id(0)] = tile[0].f0;
}
