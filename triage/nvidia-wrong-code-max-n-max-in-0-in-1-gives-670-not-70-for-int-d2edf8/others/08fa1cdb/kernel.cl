kernel void k(global int *out, int n) {
    int x = n ^ 1;
    for (int i = 0; i < 5; i++)
        n = max(max(x ^ 1, i - x), n);
    out[0] = n;
}
