typedef struct { uint3 f0[2]; } S;

kernel void k(global uint3 *out) {
    S s = {{(uint3)(1), (uint3)(1)}};
    out[0] = s.f0[1];
}
