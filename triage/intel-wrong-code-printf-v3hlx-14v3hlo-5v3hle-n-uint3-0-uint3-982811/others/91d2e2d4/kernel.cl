kernel void k(void) {
    printf("%.2hhx|%v3hlg|%7.3v3hlF|\n", (uchar)0, (float3)(0.0f), (float3)(1.0f));
}
