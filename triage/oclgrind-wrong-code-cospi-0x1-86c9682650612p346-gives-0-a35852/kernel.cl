kernel void k(global double *out) {
    out[0] = cospi(0x1.86c9682650612p346);
}
