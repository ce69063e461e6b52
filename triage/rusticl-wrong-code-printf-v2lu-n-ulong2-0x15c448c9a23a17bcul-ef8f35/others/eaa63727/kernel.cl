kernel void k(void) {
    printf("%v2ld|\n", (long2)(4010478747004502412L));
}
