kernel void k(global int2 *out) {
    out[0] = (int2)(get_global_id(0)) < 1;
}
