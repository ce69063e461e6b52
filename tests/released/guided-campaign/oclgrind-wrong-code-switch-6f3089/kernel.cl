kernel void k(global int *out, uint n) {
    switch (n & 7) {
    case 4:
    case 5:
        out[0] = 1;
    }
}
