kernel void k(global int *out) {
    out[0] = convert_int((char)-1);
}
