/* What the kernel needs of the library that it comes from: here, one thread and no limits. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#define SIMD_BYTES 16
#define SIMD_DECLARE(Type, name) typedef Type name##_unused
#define SIMD_PICK(context, name) ((void)(context), own_lanes)
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define SWAP(a, b)                                                                                 \
    do {                                                                                           \
        void *swapped = (a);                                                                       \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)
#define VECTOR(Item)                                                                               \
    struct {                                                                                       \
        Item *at;                                                                                  \
        size_t count;                                                                              \
    }
#define VECTOR_RESERVE(context, vector, total)                                                     \
    ((vector).at = (char **)realloc((vector).at, (total) * sizeof(char *)))
#define MEMORY_FREE(context, a, b, c) (free(a), free(b), free(c))
#define memory_free(context, block) ((void)(context), free(block))
#define memory_new(context, count, size) ((void)(context), calloc((size_t)(count) + 1, size))
#define context_tick(context, work) ((void)(work), (context) != NULL)
#define context_ok(context) ((context) != NULL)
#define workers_run(context, count, work, shared) work(context, shared, 0, 1)
#define pipeline_wait(context, progress, step, is_abandoned) true
#define pipeline_report(progress, step)
#define NOTHING no_interval
#define push push_layer
#define store store_vector

typedef bool atomic_bool;
typedef int StripProgress;
typedef struct {
    int threads;
    double fraction;
} Context;
typedef struct {
    int64_t low, high;
} Interval;

static const Interval no_interval = {1, 0};
static const struct Lanes *own_lanes(void);

static int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

static int64_t interval_length(Interval interval) {
    return interval.high - interval.low + 1;
}
