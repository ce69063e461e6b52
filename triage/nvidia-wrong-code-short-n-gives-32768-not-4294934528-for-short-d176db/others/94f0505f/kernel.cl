kernel void k(global short3 *out, global const ushort3 *in) {
    out[0] = rhadd((short3)(0), as_short3(-in[0]));
}
