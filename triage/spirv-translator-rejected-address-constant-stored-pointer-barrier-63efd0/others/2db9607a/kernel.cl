constant uint lut = 1;

kernel void k(global uint *out) {
    constant uint *a[1] = {&lut};
    out[0] = 0;
}
