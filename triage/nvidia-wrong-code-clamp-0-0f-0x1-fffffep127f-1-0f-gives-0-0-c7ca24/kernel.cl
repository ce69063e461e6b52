kernel void k(global float *out) {
    out[0] = clamp(-0.0f, -0x1.fffffep127f, 1.0f);
}
