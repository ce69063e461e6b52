kernel void k(void) {
    sub_group_non_uniform_broadcast(0, 0u);
}
