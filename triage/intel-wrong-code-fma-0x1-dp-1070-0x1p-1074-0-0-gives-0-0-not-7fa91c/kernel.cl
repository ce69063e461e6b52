kernel void k(global double *out) {
    out[0] = fma(-0x1.dp-1070, 0x1p-1074, 0.0);
}
