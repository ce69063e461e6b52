kernel void k(void) {
    printf("%#v3hlf|%#011lX|%2.7i|\n", (float3)(0.0f), 1UL, 0);
}
