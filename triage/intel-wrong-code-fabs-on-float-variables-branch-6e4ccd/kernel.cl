kernel void k(global const float *in, global float *out, uint n0, uint n1) {
    uint x = get_global_id(0);
    if (in[get_global_id(0)] != 0.03125f)
        out[x + 1] = fabs(n0 ? 0.0f : fabs(0.0f));
    else
        out[x + 288] = (n1 ? (uint)get_global_id(0) : fabs(0.0f)) < 1.0f;
}
