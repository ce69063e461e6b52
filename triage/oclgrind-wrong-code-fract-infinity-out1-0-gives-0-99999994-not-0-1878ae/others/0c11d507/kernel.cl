kernel void k(global uint *out) {
    float x0 = 0.0f;
    float x1 = fract(-0.0f, &x0);
    out[0] = as_uint(x1);
}
