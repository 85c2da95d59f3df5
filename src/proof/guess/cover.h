/* Short conditions that tell two sets of cells apart. */
#pragma once

#include "base/simd.h"
#include "proof/guess/feature.h"

enum { FIT_WORDS = 48, FIT_LIMIT = 64 * FIT_WORDS };

/* A bit for each cell that a formula is fitted on. */
typedef struct {
    uint64_t words[FIT_WORDS];
} Bits;

static inline void bits_set(Bits *bits, size_t index) {
    bits->words[index / 64] |= UINT64_C(1) << index % 64;
}

/* a & b, or with `is_negated` a & ~b. */
static inline Bits bits_and(Bits a, const Bits *b, bool is_negated) {
    for (size_t i = 0; i < FIT_WORDS; i++) a.words[i] &= is_negated ? ~b->words[i] : b->words[i];
    return a;
}

static inline Bits bits_or(Bits a, const Bits *b) {
    for (size_t i = 0; i < FIT_WORDS; i++) a.words[i] |= b->words[i];
    return a;
}

static inline int bits_count(const Bits *bits) {
    int count = 0;
    for (size_t i = 0; i < FIT_WORDS; i++)
        count += bits->words[i] ? __builtin_popcountll(bits->words[i]) : 0;
    return count;
}

/* Counts the cells that each set shares with `wanted`, and with `banned`. */
typedef void OverlapKernel(const Bits *sets, size_t count, const Bits *wanted, const Bits *banned,
                           int *hits, int *misses);
SIMD_DECLARE(OverlapKernel, count_overlaps);

/* The cells, and the atoms that differ on them. */
typedef struct {
    const Sample *sample;
    bool skips_corner;
    size_t cell_count;
    int64_t points[FIT_LIMIT][DIMENSION_LIMIT], values[FIT_LIMIT];
    Bits all;
    Features features;
    VECTOR(Atom) atoms;
    VECTOR(Bits) holds; /* for each atom */
} Fit;

/* Of the many remainders of combinations, keeps those that tell the most about the values. */
bool fit_select_features(Fit *fit);
/* Replaces the atoms by those for the cells as they are now. */
bool fit_list_atoms(Fit *fit);

/* Adds a condition that holds on `wanted` and not on `banned`, and says where else it holds. Gives
 * its cost, or 0 if it found none within `most`. */
int fit_separate(const Fit *fit, const Bits *wanted, const Bits *banned, int most, Text *text,
                 Bits *holds);
