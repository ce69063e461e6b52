kernel void k(global int8 *out) {
    out[0] = ((int8)(0)).s67467513;
}
