kernel void k(global uint *out) {
    uint x = sub_group_scan_exclusive_add(1);
    out[0] = x;
}
