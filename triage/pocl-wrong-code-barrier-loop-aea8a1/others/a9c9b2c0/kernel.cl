kernel void k(global uint *out) {
    uint x0 = get_global_id(0);
    uint x1 = 0;
    while (1) {
        x1 = 1 + x1;
        for (uint i = 0; i < 1; i = 1)
            x0 = -x0;
        if (x0 < 0xa416a508u)
            break;
    }
    out[get_global_id(0)] = x1;
}
