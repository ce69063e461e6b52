typedef struct { int f0; int f1; } S;
uint4 helper0(void);
static inline uint helper1(void);

kernel void k(global uint4 *out, uint n, global const float4 *in0, global const uint4 *in1) {
    uint x0 = get_global_id(0);
    uint4 v0 = helper0();
    v0 = in1[0];
    mem_fence(CLK_LOCAL_MEM_FENCE);
    v0.zy = (uint2)(0);
    helper1();
    uint4 v1 = (uint4)(0) + (uint4)(1);
    if (1) {}
    float4 v2 = in0[0] + in0[0];
    v1 = (uint4)(31);
    v1 = (uint4)(155);
    uint x1 = 0u ^ 0xffff0000u;
    out[x0] = v1;
}

uint4 helper0(void) {
    uint x0 = 5;
    uint4 v = (uint4)(1);
    int x1 = 2086141217;
    S s0 = {get_work_dim(), x1};
    private const S *p = &s0;
    S s1 = {-990, p->f0};
    s0 = s1;
    return v + x0;
}

static inline uint helper1(void) {
    uint x = 0xffff0000u;
    return 0xffff0000u;
}
