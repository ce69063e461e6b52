kernel void k(void) {
    printf("%0v3hlF|%-x|%-1v3hlo|\n", (float3)(0.0f), 0u, (uint3)(1));
}
