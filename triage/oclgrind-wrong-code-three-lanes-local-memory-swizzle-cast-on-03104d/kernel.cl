kernel void k(global uint *out) {
    local ulong3 tile;
    tile = convert_ulong3((uint3)(1));
    out[0] = tile.x;
}
