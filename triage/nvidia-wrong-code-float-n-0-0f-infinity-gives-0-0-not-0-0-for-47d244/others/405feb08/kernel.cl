kernel void k(global float *out, int n) {
    if (n)
        out[get_global_id(0)] = -0.0f;
    else
        out[get_global_id(0)] = 0 ? 0.0f : -1.0f;
}
