kernel void k(global uint *out, uint n) {
    local uint tile;
    tile = 1;
    out[0] = (n ? &tile : &tile)[0];
}
