kernel void k(void) {
    printf("%v2lu|\n", (ulong2)(0x15c448c9a23a17bcUL));
}
