constant double lut[2] = {0x1.3333333333333p-1};

kernel void k(global long *out0, global ulong *out1) {
    uint x = 0;
    if (mul_hi((int)get_global_id(0), 0))
        x = mul_hi((long)as_ulong(lut[get_global_id(0)]), (long)get_global_id(0));
    out0[get_global_id(0)] = 0;
    out1[get_global_id(0)] = x;
}
