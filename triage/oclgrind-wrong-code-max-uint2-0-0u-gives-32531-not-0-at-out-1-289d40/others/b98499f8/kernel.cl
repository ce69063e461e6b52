kernel void k(global char2 *out) {
    out[0] = max((char2)(0), (char)1);
}
