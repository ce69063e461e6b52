kernel void k(global float *out, global const float *in) {
    out[get_global_id(0)] = sign(in[get_global_id(0)]);
}
