kernel void k(global const uint *in, global uint *out, uint n) {
    if (in[get_global_id(0)])
        out[1] = in[0] * (ulong)n > 0xffffffffUL;
    else
        out[get_global_id(0)] = in[1] != in[1] * in[get_global_id(0)] / in[get_global_id(0)];
}
