/* Sub-groups of CLFUZZ_SIZE neighbouring work-items, for a simulator that has none and runs one work-group at a time.
 * Values pass through atomics, and the barriers have no fence, so a race in the kernel itself is still seen.
 * Where the specification leaves a result undefined, the result here changes with CLFUZZ_SIZE. */
global uint clfuzz_words[3 * 1024];

#define get_max_sub_group_size() ((uint)CLFUZZ_SIZE)
#define get_sub_group_id() ((uint)get_local_id(0) / CLFUZZ_SIZE)
#define get_sub_group_local_id() ((uint)get_local_id(0) % CLFUZZ_SIZE)
#define get_num_sub_groups() (((uint)get_local_size(0) + CLFUZZ_SIZE - 1) / CLFUZZ_SIZE)
#define get_sub_group_size() min((uint)CLFUZZ_SIZE, (uint)get_local_size(0) - get_sub_group_id() * CLFUZZ_SIZE)

static global uint *clfuzz_slot(uint lane) {
    return clfuzz_words + 3 * (get_sub_group_id() * CLFUZZ_SIZE + lane);
}

static void clfuzz_publish(ulong value, uint operand) {
    global uint *own = clfuzz_slot(get_sub_group_local_id());
    barrier(0);
    atomic_xchg(own, (uint)value);
    atomic_xchg(own + 1, (uint)(value >> 32));
    atomic_xchg(own + 2, operand);
    barrier(0);
}

static ulong clfuzz_read(uint lane) {
    if (lane >= get_sub_group_size()) return CLFUZZ_SIZE;
    return atomic_or(clfuzz_slot(lane), 0u) | (ulong)atomic_or(clfuzz_slot(lane) + 1, 0u) << 32;
}

static bool clfuzz_is_uniform(uint operand) {
    for (uint lane = 0; lane < get_sub_group_size(); lane++)
        if (atomic_or(clfuzz_slot(lane) + 2, 0u) != operand) return false;
    return true;
}

enum { CLFUZZ_add, CLFUZZ_min, CLFUZZ_max };

/* The fold is over the lanes from `first` up to `end`. */
#define CLFUZZ_FUNCTIONS(T, LOWEST, HIGHEST) \
    typedef union { T value; ulong bits; } clfuzz_##T; \
    static __attribute__((overloadable)) T clfuzz_fetch(T value, uint lane, bool must_be_uniform) { \
        clfuzz_##T word = {.bits = 0}; \
        word.value = value; \
        clfuzz_publish(word.bits, lane); \
        word.bits = must_be_uniform && !clfuzz_is_uniform(lane) ? CLFUZZ_SIZE : clfuzz_read(lane); \
        return word.value; \
    } \
    static __attribute__((overloadable)) T clfuzz_fold(T value, int fold, uint first, uint end, bool is_defined) { \
        clfuzz_##T word = {.bits = 0}; \
        word.value = value; \
        clfuzz_publish(word.bits, 0); \
        T total = fold == CLFUZZ_add ? 0 : fold == CLFUZZ_min ? HIGHEST : LOWEST; \
        for (uint lane = first; lane < end && lane < get_sub_group_size(); lane++) { \
            word.bits = clfuzz_read(lane); \
            total = fold == CLFUZZ_add ? total + word.value : (word.value < total) == (fold == CLFUZZ_min) ? word.value : total; \
        } \
        return is_defined ? total : CLFUZZ_SIZE; \
    }
CLFUZZ_FUNCTIONS(char, CHAR_MIN, CHAR_MAX)
CLFUZZ_FUNCTIONS(uchar, 0, UCHAR_MAX)
CLFUZZ_FUNCTIONS(short, SHRT_MIN, SHRT_MAX)
CLFUZZ_FUNCTIONS(ushort, 0, USHRT_MAX)
CLFUZZ_FUNCTIONS(int, INT_MIN, INT_MAX)
CLFUZZ_FUNCTIONS(uint, 0, UINT_MAX)
CLFUZZ_FUNCTIONS(long, LONG_MIN, LONG_MAX)
CLFUZZ_FUNCTIONS(ulong, 0, ULONG_MAX)
CLFUZZ_FUNCTIONS(float, -INFINITY, INFINITY)

#define CLFUZZ_LANE get_sub_group_local_id()
#define CLFUZZ_REDUCE(x, fold) clfuzz_fold(x, fold, 0, CLFUZZ_SIZE, true)
#define CLFUZZ_SCAN(x, fold, own) clfuzz_fold(x, fold, 0, CLFUZZ_LANE + own, true)
#define CLFUZZ_CLUSTER(x, fold, n) \
    clfuzz_fold(x, fold, CLFUZZ_LANE & -(n), (CLFUZZ_LANE & -(n)) + (n), \
                __builtin_constant_p(n) && popcount((uint)(n)) == 1 && (n) <= CLFUZZ_SIZE)

#define sub_group_broadcast(x, lane) clfuzz_fetch(x, lane, true)
#define sub_group_shuffle(x, lane) clfuzz_fetch(x, lane, false)
#define sub_group_shuffle_xor(x, mask) clfuzz_fetch(x, CLFUZZ_LANE ^ (mask), false)
#define sub_group_shuffle_up(x, delta) clfuzz_fetch(x, CLFUZZ_LANE - (delta), false)
#define sub_group_shuffle_down(x, delta) clfuzz_fetch(x, CLFUZZ_LANE + (delta), false)
/* A vote may give any number but zero for true. */
#define sub_group_any(x) (CLFUZZ_REDUCE((int)(x) != 0, CLFUZZ_max) * CLFUZZ_SIZE)
#define sub_group_all(x) (CLFUZZ_REDUCE((int)(x) != 0, CLFUZZ_min) * CLFUZZ_SIZE)
