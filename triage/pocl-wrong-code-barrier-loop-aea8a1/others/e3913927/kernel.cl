kernel void k(global const int *in, global int *out) {
    uint x0 = in[get_global_id(0)];
    uint x1 = 0;
    for (uint i0 = 0; i0 < 2; i0++) {
        x1 = 1 + x1;
        for (uint i1 = 0; i1 < 6; i1 = i1 + 1)
            x0 = -x0;
        if (x0 < 1679205640)
            break;
    }
    out[get_global_id(0)] = x1;
}
