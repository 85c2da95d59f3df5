/* A generated input, with the choices that made it.
 *
 * The generator turns any sequence of integers into an input that meets the `read` constraints.
 * So counting through inputs, drawing them at random and shrinking them are all ways to pick such
 * a sequence, and none of them needs to know the constraints. */
#pragma once

#include "judge/generate/transcript.h"
#include "judge/read/bounds.h"

#define NO_CHOICE SIZE_MAX
#define NO_SITE UINT32_MAX

typedef struct {
    Interval range;
    int64_t drawn;
    int64_t value; /* what sorting or removing repeats made of it */
    size_t offset; /* the length of the text when it was drawn */
    uint32_t site;
    bool steers;    /* another value might lead to other choices */
    bool counts_up; /* the low end is the simplest value, even if it is negative */
} Choice;

/* The choices that make one element of a list, or one round of a loop. */
typedef struct {
    size_t owner; /* the choice that says how many there are, or the first of a `while` loop */
    bool is_counted;
    size_t index;
    size_t start, end;
} Piece;

/* Zeroed, it is empty. */
typedef struct {
    VECTOR(Choice) choices;
    VECTOR(Piece) pieces;
    Words values; /* the integers and characters of the text */
    Transcript transcript;
    Text text;
} Sample;

void sample_clear(Context *context, Sample *sample);

/* A choice's values are ranked from the simplest: 0, 1, -1, 2, ... as far as its range has them. */
uint64_t choice_rank(const Choice *choice, int64_t value);
int64_t choice_value(const Choice *choice, uint64_t rank);

static inline uint64_t choice_last_rank(const Choice *choice) {
    return (uint64_t)choice->range.high - (uint64_t)choice->range.low;
}

/* Whether `a` has fewer values, or else the smaller where they first differ. */
bool sample_is_smaller(const Sample *a, const Sample *b);

/* Each replaces `sequence` by one that makes the sample, changed as its name says. */
bool sample_sequence(Context *context, const Sample *sample, Words *sequence);
/* Leaves out `count` pieces of one owner, from the index `first`. */
bool sample_without(Context *context, const Sample *sample, const Piece *like, size_t first,
                    size_t count, Words *sequence);
/* Repeats the pieces that have this one's owner and index. */
bool sample_doubling(Context *context, const Sample *sample, const Piece *like, Words *sequence);
