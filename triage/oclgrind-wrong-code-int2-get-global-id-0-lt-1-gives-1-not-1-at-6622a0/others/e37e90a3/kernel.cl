kernel void k(global int2 *out) {
    out[0] = convert_int2((int2)(0)) < (int2)(1) ? convert_int2((int2)(0)) : (int2)(1);
}
