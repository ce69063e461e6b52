kernel void k(global uint *out) {
    atomic_inc(&out[0]);
}
