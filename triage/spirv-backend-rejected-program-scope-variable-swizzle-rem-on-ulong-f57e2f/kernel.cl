global ulong2 state = (ulong2)(0);

kernel void k(global ulong *out0, global ulong2 *out1) {
    uint x = 0;
    if (state.x % 2 == 0) {
    } else {
        x = 1;
    }
    ulong2 v = state;
    out0[0] = x;
    out1[0] = v;
}
