kernel void k(global char2 *out, uint n) {
    out[0] = (uchar2)(n) > (uchar2)(0);
}
