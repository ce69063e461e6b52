kernel void add(global uint *out, uint n) {
    out[get_global_id(0)] += n;
}
