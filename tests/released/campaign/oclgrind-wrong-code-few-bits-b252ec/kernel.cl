kernel void k(global uint *out, uint n) {
    switch (n % 4) {
    case 1:
    case 2:
        out[0] = 1;
    }
}
