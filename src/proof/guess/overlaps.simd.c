/* The guesser's inner loop. The wider builds gain by their instruction for counting bits. */
#include "proof/guess/cover.h"

/* The two counts, in the halves of one word. */
static inline __attribute__((always_inline)) uint64_t shared(uint64_t set, uint64_t wanted,
                                                             uint64_t banned) {
    return (uint64_t)__builtin_popcountll(set & wanted) |
           (uint64_t)__builtin_popcountll(set & banned) << 32;
}

/* The sets outgrow the cache, so each is read once for both masks, and four are read at a time. */
void SIMD_NAME(count_overlaps)(const Bits *sets, size_t count, const Bits *wanted,
                               const Bits *banned, int *hits, int *misses) {
    size_t quarter = (count + 3) / 4;
    for (size_t i = 0; i < quarter; i++) {
        size_t at[4];
        for (size_t k = 0; k < 4; k++) at[k] = i + k * quarter < count ? i + k * quarter : i;
        const Bits *a = &sets[at[0]], *b = &sets[at[1]], *c = &sets[at[2]], *d = &sets[at[3]];
        uint64_t in_a = 0, in_b = 0, in_c = 0, in_d = 0;
        for (size_t j = 0; j < FIT_WORDS; j++) {
            uint64_t first = wanted->words[j], second = banned->words[j];
            if (!(first | second)) continue;
            in_a += shared(a->words[j], first, second);
            in_b += shared(b->words[j], first, second);
            in_c += shared(c->words[j], first, second);
            in_d += shared(d->words[j], first, second);
        }
        const uint64_t counts[] = {in_a, in_b, in_c, in_d};
        for (size_t k = 0; k < 4; k++) {
            hits[at[k]] = (int)(counts[k] & UINT32_MAX);
            misses[at[k]] = (int)(counts[k] >> 32);
        }
    }
}
