typedef struct __attribute__((packed)) { ushort f0; float f1; } S;

kernel void k(global ushort *out) {
    local S tile;
    tile = (S){1};
    out[0] = tile.f0;
}
