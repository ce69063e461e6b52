kernel void k(global const uint *in) {
    local uint tile;
    event_t copied1 = async_work_group_copy(&tile, in, 1, 0);
    wait_group_events(1, &copied1);
}
