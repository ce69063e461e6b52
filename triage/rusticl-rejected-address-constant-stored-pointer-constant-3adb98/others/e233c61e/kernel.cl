constant uint lut = 100;

kernel void k(global uint *out) {
    constant uint *p = &lut + 0;
    out[0] = 0;
}
