kernel void k(global uint4 *out0, global uint *out1) {
    out0[get_global_id(0)] = (uint4)(vload3(0, out1) / 3u, 0);
}
