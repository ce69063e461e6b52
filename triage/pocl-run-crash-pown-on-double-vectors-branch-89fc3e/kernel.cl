kernel void k(global double16 *out0, global double16 *out1, global const double16 *in0, global const int16 *in1) {
    out0[get_global_id(0)] = pown(in0[0], in1[0]);
    if ((uint)get_global_id(0) == 0)
        out1[0] = pown((double16)(0.0), (int16)(0));
}
