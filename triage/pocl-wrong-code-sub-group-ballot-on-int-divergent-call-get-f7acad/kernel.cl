kernel void k(global uint *out) {
    uint x0 = 0;
    volatile int x1 = 1;
    for (; !(!(x0 < 1) ^ 1) ^ x1; x0 = 1) {
        if ((uint)get_sub_group_local_id() == 0) {
            uint x2 = sub_group_ballot(1).x;
            out[get_global_id(0)] = x2 ^ 1;
        }
    }
}
