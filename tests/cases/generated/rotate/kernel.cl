kernel void k(global char *out0, global const char *in0, global const char *in1, global const char *in2, global char *out1, char n0, char n1, constant char *in3, uint n2, global char *out2, global uint *out3) {
    uint x0 = ((uint)get_global_id(2) * (uint)get_global_size(1) + (uint)get_global_id(1)) * (uint)get_global_size(0) + (uint)get_global_id(0);
    uint x1 = x0;
    uint x2 = ((uint)get_local_id(2) * (uint)get_local_size(1) + (uint)get_local_id(1)) * (uint)get_local_size(0) + (uint)get_local_id(0);
    global char *p0 = out0 + (((uint)get_group_id(2) * (uint)get_num_groups(1) + (uint)get_group_id(1)) * (uint)get_num_groups(0) + (uint)get_group_id(0)) * 6;
    char x3 = in0[x0];
    global char *p1 = out1 + x0 * 17;
    x1 ^= p1[(x3 ^ 1) % 17u];
    x1 += in3[1];
    char x4 = clamp(x3, (char)-8, (char)0) + rotate(in1[x0], in1[x0]);
    p0[x2] = mul_hi((char)16, (char)37) ^ x0;
    p1[x2] = x2;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    x1 ^= p0[(x2 + 2) % 6];
    barrier(CLK_GLOBAL_MEM_FENCE);
    p0[x2] = x2 % 7;
    if (x2 < n2)
        x1 += clamp(x3, (char)-128, (char)113);
    barrier(CLK_GLOBAL_MEM_FENCE);
    x1 = x1 * 3 + p0[(x2 + 3) % 6];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    p1[x2] = add_sat(in1[x0], (char)-18) + x4 / 110;
    out2[x0] = x4;
    out3[x0] = x1;
}
