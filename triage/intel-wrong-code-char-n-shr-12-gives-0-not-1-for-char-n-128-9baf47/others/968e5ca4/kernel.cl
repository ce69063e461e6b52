kernel void k(global char2 *out, global const uchar2 *in) {
    char2 v = as_char2(-in[0]);
    out[0] = (v < (char2)(0)) + (v < (char2)(0));
}
