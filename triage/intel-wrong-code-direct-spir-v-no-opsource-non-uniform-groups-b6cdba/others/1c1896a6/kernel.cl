kernel void m2_k(global ulong *out) {
    out[get_global_id(0)] = 0;
}

kernel void m3_k(void) {
}
