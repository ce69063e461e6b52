kernel void k(global const uint *in, global uint *out) {
    uchar3 v = (uchar3)(0, 0, 1) - (uchar3)(in[get_global_id(0)]);
    if (in[get_global_id(0)]) {
    } else {
        v -= (uchar)in[get_global_id(0)];
    }
    out[get_global_id(0)] = v.x + v.z;
}
