#include "engine/search/memo.h"

static const uint64_t OFFSET_BITS = (UINT64_C(1) << 42) - 1;

static bool is_short(const uint64_t *key) {
    return key[0] == 1 && key[1] >> 63 == 0;
}

static const uint64_t *long_key(const Memo *memo, uint64_t tag) {
    return memo->long_keys.at + ((tag & OFFSET_BITS) >> 1) - 1;
}

static bool keys_equal(const uint64_t *a, const uint64_t *b) {
    for (uint64_t i = 0; i <= a[0]; i++)
        if (a[i] != b[i]) return false;
    return true;
}

/* The key's slot, or the empty one where it belongs. */
static inline MemoSlot *slot_for(const Memo *memo, const uint64_t *key) {
    uint64_t hash = key_hash(key), mask = memo->slot_count - 1, i = hash & mask;
    if (is_short(key)) {
        while (memo->slots[i].tag && memo->slots[i].tag != (key[1] << 1 | 1)) i = (i + 1) & mask;
        return &memo->slots[i];
    }
    for (;; i = (i + 1) & mask) {
        uint64_t tag = memo->slots[i].tag;
        if (!tag ||
            (!(tag & 1) && (tag ^ hash) <= OFFSET_BITS && keys_equal(long_key(memo, tag), key)))
            return &memo->slots[i];
    }
}

int64_t memo_get(const Memo *memo, const uint64_t *key) {
    if (!memo->slots) return MEMO_UNKNOWN;
    const MemoSlot *slot = slot_for(memo, key);
    return slot->tag ? slot->value : MEMO_UNKNOWN;
}

static bool grow(Context *context, Memo *memo) {
    size_t slot_count = memo->slot_count ? 2 * memo->slot_count : 64;
    MemoSlot *slots = memory_new(context, 1, slot_count * sizeof *slots + slot_count / 8);
    if (!slots) return false;
    uint8_t *losses = (uint8_t *)(slots + slot_count);
    for (size_t old = 0; old < memo->slot_count && context_tick(context, 10); old++) {
        uint64_t tag = memo->slots[old].tag, short_key[] = {1, tag >> 1};
        if (!tag) continue;
        size_t i = key_hash(tag & 1 ? short_key : long_key(memo, tag)) & (slot_count - 1);
        if (memo->slots[old].value == ZM_LOSS) losses[i / 8] |= (uint8_t)(1 << i % 8);
        while (slots[i].tag) i = (i + 1) & (slot_count - 1);
        slots[i] = memo->slots[old];
    }
    if (!context_ok(context)) {
        memory_free(context, slots);
        return false;
    }
    memory_free(context, memo->slots);
    memo->slots = slots;
    memo->losses = losses;
    memo->slot_count = slot_count;
    return true;
}

int64_t *memo_place(Context *context, Memo *memo, const uint64_t *key) {
    if (!memo->slots && !grow(context, memo)) return NULL;
    MemoSlot *slot = slot_for(memo, key);
    if (slot->tag) return &slot->value;
    if (3 * memo->count >= 2 * memo->slot_count) {
        if (!grow(context, memo)) return NULL;
        slot = slot_for(memo, key);
    }
    uint64_t tag = key[1] << 1 | 1;
    if (!is_short(key)) {
        tag = (key_hash(key) & ~OFFSET_BITS) | (memo->long_keys.count + 1) << 1;
        if (!keys_add(context, &memo->long_keys, key)) return NULL;
    }
    memo->count++;
    *slot = (MemoSlot){tag, MEMO_UNKNOWN};
    return &slot->value;
}

void memo_free(Context *context, Memo *memo) {
    memory_free(context, memo->slots);
    memory_free(context, memo->long_keys.at);
    *memo = (Memo){0};
}
