kernel void k(global int *out, int n) {
    int x0 = 0;
    int x1 = 0;
    (n ? &x1 : &x0)[0] = 0;
    x0 = 1;
    (n ? &x1 : &x0)[0]++;
    out[0] = x0;
}
