kernel void k(global float *out) {
    out[0] = clamp(-0.0f, -3.4028235e38f, 1.0f);
}
