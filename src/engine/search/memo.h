/* A hash table from keys to integers. Zeroed, it is empty. */
#ifndef ZERMELO_ENGINE_SEARCH_MEMO_H
#define ZERMELO_ENGINE_SEARCH_MEMO_H

#include "engine/search/key.h"

/* The value of a key that has none. */
#define MEMO_UNKNOWN INT64_MIN

/* `tag` is 0 in an empty slot. A key of 63 bits or fewer is its own tag, above a low bit of 1.
 * Any other has the top of its hash there, and its offset in `long_keys`. */
typedef struct {
    uint64_t tag;
    int64_t value;
} MemoSlot;

typedef struct {
    MemoSlot *slots;
    size_t count, slot_count;
    uint8_t *losses; /* a bit for each slot, set if a key that hashes there was marked */
    Keys long_keys;
} Memo;

static inline uint64_t key_hash(const uint64_t *key) {
    uint64_t hash = 0;
    for (uint64_t i = 1; i <= key[0]; i++) {
        hash = (hash ^ key[i]) * UINT64_C(0x9E3779B97F4A7C15);
        hash = (hash ^ (hash >> 32)) * UINT64_C(0xBF58476D1CE4E5B9);
        hash ^= hash >> 29;
    }
    return hash;
}

/* GCC drops a call that does nothing but prefetch, unless it is inlined early. */
__attribute__((always_inline)) static inline void memo_prefetch(const Memo *memo,
                                                                const uint64_t *key) {
    if (memo->slots) __builtin_prefetch(&memo->slots[key_hash(key) & (memo->slot_count - 1)]);
}

int64_t memo_get(const Memo *memo, const uint64_t *key);
/* For a key whose value is ZM_LOSS. */
static inline void memo_mark_loss(Memo *memo, const uint64_t *key) {
    size_t i = key_hash(key) & (memo->slot_count - 1);
    memo->losses[i / 8] |= (uint8_t)(1 << i % 8);
}

/* The bits fit in the processor's cache, and spare most lookups. */
static inline bool memo_is_marked_loss(const Memo *memo, const uint64_t *key) {
    size_t i = key_hash(key) & (memo->slot_count - 1);
    return memo->slots && (memo->losses[i / 8] >> i % 8 & 1) && memo_get(memo, key) == ZM_LOSS;
}

/* Where the key's value is kept, until the next call. Adds the key if it is new. */
int64_t *memo_place(Context *context, Memo *memo, const uint64_t *key);
/* Leaves the table empty. */
void memo_free(Context *context, Memo *memo);

#endif
