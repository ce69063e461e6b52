kernel void k(void) {
    sub_group_broadcast_first(0);
}
