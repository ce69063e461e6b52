kernel void k(global const uint8 *in0, uint8 n, global uint8 *out0, global const uint8 *in1, global ushort8 *out1, global int8 *out2) {
    uint x = get_global_id(0);
    uint8 v0 = in0[x * 3 + 0];
    uint8 v1 = in0[x * 3 + 1];
    uint8 v2 = in0[x * 3 + 2];
    uint8 v3 = add_sat(add_sat(v1, (uint8)(0x35ff3e, 11, 1, 0x1e30ee, 0x4e7e428b, 0x283799ea, 0xd039c57eu, 0xfffff001u)), (uint8)(0x35ff3e, 0xfffffff4u, 0, 364, 0x4e7e428c, 0x283799ea, 0xd039c57eu, 0xfffff000u));
    out0[x] = v1 >= v2 ? v3 : (uint8)(0x3b2aaecf, 7, 0x15a0650c, 8, 0x1141ce6a, 0xfffffffeu, 0xffffffffu, 0xf9eb3b82u);
    uint8 v4 = (uint8)(get_local_id(0));
    out0[x + 16] = select(v4, v0, as_uint8(v4 < v0));
    uint8 v5 = in1[x * 3 + 0];
    uint8 v6 = in1[x * 3 + 1];
    uint8 v7 = in1[x * 3 + 2];
    uint8 v8 = v5 ^ v7 ^ min(v5, v7);
    uint8 v9 = add_sat(v8, (uint8)(0xe27ea53cu, 0, 0x77767573, 0x98b8e0d3u, 14, 600, 0x14e6705a, 0xfffffdffu)) <= (uint8)(0x1d815ac4, 0xffe00000u, 0x77767573, 12, 0xfffffff2u, 0xfffffda8u, 0x14e6705a, 0xfff80001u) ? v7 : v5;
    if (v5.s2 <= v6.s3) {
        uint8 v10 = sub_sat(sub_sat(v6, (uint8)(359, 0xf4996cceu, 0xe49934e5u, 0x214eb7a0, 32769, 131073, 3, 0xffffffffu)), (uint8)(0xbe804d83u, 0xb669332, 0xe49934e5u, 0, 0xf7ffffffu, 0x7fffff, 0x1e8497ad, 0xffffffffu));
        uint8 v11 = v6 + (~v9 >> (uint8)(1)) + v10;
        out1[x] = convert_ushort8(v11);
    } else {
        out0[x + 32] = (v6 >> (uint8)(1) >> (~v7 & (uint8)(31))) | (v9 << (v7 & (uint8)(31)));
    }
    uint8 v12 = (v6 >> (uint8)(27, 24, 4, 8, 8, 31, 8, 16)) - v5;
    uint8 v13 = -v12;
    uint8 v14 = (v13 << (uint8)(24)) + (v13 << (uint8)(1));
    out2[x] = convert_int8(v14) >> (int8)(2);
}
