kernel void k(global uint *out, uint n) {
    uint x0 = 0;
    uint x1 = get_global_id(0);
    for (uint i = 0; i < 11; i += n) {
        if (x1)
            continue;
        x0 = 1;
    }
    out[get_global_id(0)] = x0;
}
