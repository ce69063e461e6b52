kernel void k(global uint *out, uint n) {
    switch (n % 4) {
    case 3:
    case 0:
        out[0] = 1;
    }
}
