typedef struct { long tag; ulong address; long length; long spare; } View;

kernel void store(View view) {
    ((global int *)view.address)[0] = 42;
}
