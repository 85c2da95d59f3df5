/* Breeds single cases that are extreme for the solver: the longest games, the widest and narrowest
 * margins, the greatest Grundy values, the fewest winning moves, the most work. It keeps the best
 * of each kind at each size, and never sees the solution. */
#pragma once

#include "judge/generate/subject.h"
#include "judge/hunt/edit.h"

typedef enum {
    TRAIT_LONG_WIN,
    TRAIT_LONG_LOSS,
    TRAIT_HIGH, /* the margin, or the Grundy value */
    TRAIT_LOW,
    TRAIT_JUST_AHEAD, /* these three with as few different values as may be */
    TRAIT_LEVEL,
    TRAIT_JUST_BEHIND,
    TRAIT_ONE_WAY,  /* a long win with a single first move */
    TRAIT_COMEBACK, /* a close game with a wide margin on the way */
    TRAIT_LARGE_LOSS,
    TRAIT_HARD,
    TRAIT_COUNT
} Trait;

enum { SIZE_CLASSES = 5 };

typedef struct {
    Transcript transcript; /* empty until one is found */
    int64_t score;
} Champion;

/* Set the first two, and zero the rest. */
typedef struct {
    Oracle *oracle;
    Editor *editor;
    Champion champions[TRAIT_COUNT][SIZE_CLASSES];
    VECTOR(Transcript) cases;    /* all that were answered, if the input can hold many */
    Trial trial;                 /* the last that was tried */
    int64_t outcome;             /* in that, for the last query; 0 if there was none */
    int64_t scores[TRAIT_COUNT]; /* likewise; INT64_MIN for none */
    WordSet seen;
    Transcript child;
    int64_t last_record; /* the work at which a long game or a comeback was last outdone */
    size_t misses;       /* that were out of reach */
} Breeder;

void breeder_free(Breeder *breeder);
/* Imitates the transcript, answers it within little work, and keeps it if it excels. */
Attempt breeder_try(Breeder *breeder, const Transcript *transcript);
/* Changes champions until so much more work is done, or a few times that while they get better. */
void breeder_run(Breeder *breeder, int64_t work);
