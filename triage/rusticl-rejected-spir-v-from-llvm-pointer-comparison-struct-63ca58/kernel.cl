typedef struct { long f0; } S;

kernel void k(global uint *out) {
    private S *p = 0;
    out[0] = p == 0;
}
