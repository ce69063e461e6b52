kernel void k(global ushort *out) {
    local ushort tile[74];
    for (uint i0 = 0; i0 < 37; i0++)
        (&tile[1])[i0] = 0;
    tile[1] = 1;
    for (uint i1 = 0; i1 < 37; i1++)
        out[i1] = (&tile[1])[i1];
}
