kernel void k(void) {
    printf("%%|%v3hlf|%8c|\n", (float3)(0.0f), 115);
}
