constant uint lut[1] = {16};

kernel void k(global uint *out) {
    for (uint i = get_global_id(0); i == 0; i--)
        out[0] = lut[i];
}
