kernel void k(global uint *out) {
    uint x = printf("%f|\n", 0.0f);
    out[0] = x;
}
