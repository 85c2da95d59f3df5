#include "engine/heap/vectors.h"

#ifdef __AVX2__
#include <immintrin.h>
#endif

typedef uint64_t Lanes __attribute__((vector_size(SIMD_BYTES)));
typedef Lanes LooseLanes __attribute__((aligned(1), may_alias));

enum { LANE_WORDS = SIMD_BYTES / 8, BLOCK_VECTORS = BLOCK / SIMD_BYTES };
enum { RUN_VECTORS = RUN_WORDS / LANE_WORDS };

#define UNROLLED _Pragma("GCC unroll 8")

static inline Lanes load(const void *from) {
    return *(const LooseLanes *)from;
}

/* The bits from bit `shift` of `words` on. The second shift is in two steps, as it may be 64. */
static inline Lanes load_shifted(const uint64_t *words, uint64_t shift) {
    return load(words) >> shift | load(words + 1) << 1 << (63 - shift);
}

/* Moves bit b of each byte to bit b ^ distance; `low` has the bits that move up. */
static inline void swap_bits(Lanes *vectors, unsigned distance, uint64_t low) {
    UNROLLED for (size_t i = 0; i < BLOCK_VECTORS; i++) {
        vectors[i] = (vectors[i] & low) << distance | (vectors[i] >> distance & low);
    }
}

void SIMD_NAME(heap_gather_options)(const uint8_t *plane, unsigned source, const LagGroup *groups,
                                    size_t group_count, unsigned low, unsigned high,
                                    uint8_t (*options)[BLOCK]) {
    for (const LagGroup *group = groups; group < groups + group_count; group++) {
        unsigned target = source ^ group->rank >> 3;
        if (target - low >= high - low) continue;
        Lanes seen[BLOCK_VECTORS] = {0};
        for (size_t j = 0; j < group->count; j++) {
            const uint8_t *parts = plane - group->lags[j];
            UNROLLED for (size_t i = 0; i < BLOCK_VECTORS; i++) {
                seen[i] |= load(parts + i * SIMD_BYTES);
            }
        }
        if (group->rank & 1) swap_bits(seen, 1, 0x5555555555555555);
        if (group->rank & 2) swap_bits(seen, 2, 0x3333333333333333);
        if (group->rank & 4) swap_bits(seen, 4, 0x0F0F0F0F0F0F0F0F);
        LooseLanes *known = (LooseLanes *)options[target];
        UNROLLED for (size_t i = 0; i < BLOCK_VECTORS; i++) {
            known[i] |= seen[i];
        }
    }
}

/* The OR of the runs that start at these bytes, with one byte more for the shift. */
static inline void join_runs(const uint8_t *bytes, const int32_t *offsets, size_t count,
                             uint64_t joined[RUN_WORDS + 1]) {
    Lanes seen[RUN_VECTORS] = {0};
    uint8_t beyond = 0;
    for (size_t j = 0; j < count; j++) {
        const uint8_t *run = bytes + offsets[j];
        UNROLLED for (size_t i = 0; i < RUN_VECTORS; i++) {
            seen[i] |= load(run + i * SIMD_BYTES);
        }
        beyond |= run[RUN / 8];
    }
    UNROLLED for (size_t i = 0; i < RUN_VECTORS; i++) {
        *(LooseLanes *)(joined + i * LANE_WORDS) = seen[i];
    }
    joined[RUN_WORDS] = beyond;
}

size_t SIMD_NAME(heap_clear_covered)(const uint64_t *bits, int64_t position,
                                     const Witnesses *witnesses, uint64_t wanted[RUN_WORDS]) {
    enum { BATCH = 24 }; /* of each remainder, between two tests */
    if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__) return 0;
    size_t used = 0;
    for (uint64_t from = 0, remaining = 1; remaining && used < witnesses->count; from += BATCH) {
        uint64_t joined[8][RUN_WORDS + LANE_WORDS];
        for (int r = 0; r < 8; r++) {
            size_t all = witnesses->by_remainder[r].count, left = all > from ? all - from : 0;
            size_t count = left < BATCH ? left : BATCH;
            join_runs((const uint8_t *)bits + (position + r) / 8,
                      count ? witnesses->by_remainder[r].at + from : NULL, count, joined[r]);
            used += count;
        }
        Lanes any = {0};
        for (size_t at = 0; at < RUN_WORDS; at += LANE_WORDS) {
            Lanes left = load(wanted + at);
            UNROLLED for (int r = 0; r < 8; r++) {
                left &= ~load_shifted(joined[r] + at, (uint64_t)(position + r) % 8);
            }
            *(LooseLanes *)(wanted + at) = left;
            any |= left;
        }
        remaining = 0;
        UNROLLED for (size_t i = 0; i < LANE_WORDS; i++) {
            remaining |= any[i];
        }
    }
    return used;
}

enum { SPLITS_AT_ONCE = 32 };

/* Whether rising[i] ^ falling[-i] is the wanted value for some i below SPLITS_AT_ONCE. */
static inline bool any_split_gives(const Nimber *rising, const Nimber *falling, Nimber wanted) {
#ifdef __AVX2__
    __m256i reverse = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(14, 15, 12, 13, 10, 11, 8, 9, 6, 7, 4, 5, 2, 3, 0, 1));
    __m256i found = _mm256_setzero_si256();
    UNROLLED for (int i = 0; i < SPLITS_AT_ONCE; i += 16) {
        __m256i large =
            _mm256_shuffle_epi8(_mm256_loadu_si256((const void *)(falling - i - 15)), reverse);
        __m256i options =
            _mm256_loadu_si256((const void *)(rising + i)) ^ _mm256_permute4x64_epi64(large, 0x4E);
        found |= _mm256_cmpeq_epi16(options, _mm256_set1_epi16((short)wanted));
    }
    return _mm256_movemask_epi8(found);
#else
    typedef Nimber Eight __attribute__((vector_size(16)));
    Lanes found = {0};
    UNROLLED for (int i = 0; i < SPLITS_AT_ONCE; i += 8) {
        Lanes large = load(falling - i - 7);
        large = (Lanes){large[1], large[0]};
        large = large << 32 | large >> 32;
        large = (large & 0x0000FFFF0000FFFF) << 16 | (large >> 16 & 0x0000FFFF0000FFFF);
        found |= (Lanes)((Eight)(load(rising + i) ^ large) == wanted);
    }
    return found[0] | found[1];
#endif
}

int64_t SIMD_NAME(heap_find_split)(const Nimber *values, int64_t total, int64_t low, int64_t high,
                                   Nimber wanted) {
    int64_t i = low;
    while (i + SPLITS_AT_ONCE <= high && !any_split_gives(values + i, values + total - i, wanted))
        i += SPLITS_AT_ONCE;
    for (; i <= high; i++)
        if ((values[i] ^ values[total - i]) == wanted) return i;
    return -1;
}

void SIMD_NAME(heap_add_shifted)(uint64_t *to, const uint64_t *from, size_t position,
                                 size_t words) {
    from += position / 64;
    size_t shift = position % 64, i = 0;
    for (; i + LANE_WORDS <= words; i += LANE_WORDS)
        *(LooseLanes *)(to + i) |= load_shifted(from + i, shift);
    for (; i < words; i++) to[i] |= from[i] >> shift | from[i + 1] << 1 << (63 - shift);
}
