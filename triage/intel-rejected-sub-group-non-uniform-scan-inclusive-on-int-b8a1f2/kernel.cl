__attribute__((intel_reqd_sub_group_size(32)))
kernel void k(void) {
    !!sub_group_non_uniform_scan_inclusive_logical_or(0);
}
