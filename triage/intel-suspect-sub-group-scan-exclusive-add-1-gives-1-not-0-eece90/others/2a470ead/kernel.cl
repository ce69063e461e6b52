kernel void k(global uint *out) {
    uint x = sub_group_scan_exclusive_max(0);
    out[0] = x;
}
