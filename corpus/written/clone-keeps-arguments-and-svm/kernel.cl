typedef struct { ulong address; } Link;

kernel void add(Link link, int amount) {
    ((global int *)link.address)[0] += amount;
}
