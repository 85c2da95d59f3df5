#include "engine/heap/sparse.h"

#include "engine/heap/vectors.h"

int64_t sparse_find_option(Context *context, const Sparse *sparse, int64_t heap, Nimber value,
                           int64_t low, int64_t *work) {
    const HeapGame *game = sparse->game;
    for (size_t i = 0; i < game->takes.count; i++) {
        const HeapTake *take = &game->takes.at[i];
        if (heap - take->amount >= take->least && sparse_take(sparse, take, heap) == value)
            return take->amount;
    }
    FindSplit *find_split = SIMD_PICK(context, heap_find_split);
    if (low < game->least_part) low = game->least_part;
    /* The amounts take turns, since one of them may never give the value. */
    for (int64_t high = 2 * low + 1024; low <= heap / 2; low = high + 1, high *= 2) {
        for (size_t i = 0; i < game->splits.count; i++) {
            int64_t total = heap - game->splits.at[i], half = sparse_half(sparse, total);
            if (half > high) half = high;
            if (half < low) break;
            int64_t part = find_split(sparse->values.at, total, low, half, value);
            *work += 20 + ((part < 0 ? half : part) - low) / 16;
            if (part >= 0) return game->splits.at[i] + part;
        }
    }
    return 0;
}

/* Afterwards counts[mask] is the number of rare heaps less the number of common ones. */
static void walsh_hadamard(int64_t *counts, size_t size) {
    for (size_t half = 1; half < size; half *= 2) {
        for (size_t start = 0; start < size; start += 2 * half) {
            for (size_t i = start; i < start + half; i++) {
                int64_t without = counts[i], with = counts[i + half];
                counts[i] = without + with;
                counts[i + half] = without - with;
            }
        }
    }
}

static bool splits_share_parity(const HeapGame *game) {
    for (size_t i = 1; i < game->splits.count; i++)
        if ((game->splits.at[i] ^ game->splits.at[0]) & 1) return false;
    return true;
}

static bool list_rare_heaps(Context *context, Sparse *sparse) {
    sparse->rare.count = 0;
    if (!sparse->mask) return true;
    for (int64_t heap = sparse->game->least_part; heap < (int64_t)sparse->values.count; heap++) {
        Nimber value = sparse->values.at[heap];
        if (!sparse_is_common(sparse, value, heap) &&
            !VECTOR_PUSH(context, sparse->rare, (RareHeap){heap, value}))
            return false;
    }
    return true;
}

bool sparse_choose_mask(Context *context, Sparse *sparse) {
    /* The heap's parity stands in the bit above the value's. */
    size_t bound = sparse->bound, heaps = sparse->values.count;
    int64_t *counts = memory_new(context, 2 * bound, sizeof *counts);
    if (!counts) return false;
    size_t shift = (size_t)sparse->game->splits.at[0];
    for (size_t heap = 0; heap < heaps; heap++)
        counts[sparse->values.at[heap] + ((heap + shift) & 1) * bound]++;
    walsh_hadamard(counts, 2 * bound);

    size_t best = 0, masks = splits_share_parity(sparse->game) ? 2 * bound : bound;
    for (size_t mask = 1; mask < masks; mask++)
        if (mask != bound && counts[mask] < counts[best]) best = mask;
    /* Scanning all splits visits half of the heaps, so little is gained above a third. */
    if (3 * counts[best] > -(int64_t)heaps) best = 0;
    memory_free(context, counts);

    if (best == sparse->mask + sparse->counts_heap_parity * bound) return true;
    sparse->mask = (unsigned)(best % bound);
    sparse->counts_heap_parity = best > bound;
    sparse->edition++;
    return list_rare_heaps(context, sparse);
}
