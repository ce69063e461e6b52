kernel void k(local uint *scratch, int n) {
    if (n) {
        global const uint *p0 = 0;
        event_t copied1 = async_work_group_strided_copy(&scratch[0], p0, 0, 0, 0);
        wait_group_events(1, &copied1);
        global uint *p1 = 0;
        event_t copied2 = async_work_group_strided_copy(p1, &scratch[0], 0, 0, 0);
        wait_group_events(1, &copied2);
    }
}
