kernel void k(void) {
    printf("%v3hlx|%14v3hlo|%5v3hlE|\n", (uint3)(0), (uint3)(0), (float3)(1.0f));
}
