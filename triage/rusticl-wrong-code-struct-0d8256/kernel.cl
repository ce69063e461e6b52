typedef struct { uint f0; } S;

kernel void k(global uint *out, uint n) {
    S s0 = {n};
    S s1 = s0;
    s0.f0 = 0;
    out[0] = s1.f0;
}
