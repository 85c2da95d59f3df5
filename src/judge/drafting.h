/* One run of the judge block as a generator: where its choices come from, and how it makes the
 * value of one item. */
#ifndef ZERMELO_JUDGE_DRAFTING_H
#define ZERMELO_JUDGE_DRAFTING_H

#include "judge/dice.h"
#include "judge/layout.h"

enum {
    CHOICE_LIMIT = 1200000,     /* in one input */
    OPEN_END_REACH = 1000000000 /* how far values go where their domain has no end */
};

/* What an item with `total` may still use. */
typedef struct {
    __int128 spent;
    __int128 least;    /* what the values so far would add up to at their lowest */
    __int128 foreseen; /* the same for a whole earlier run; the difference is held back */
} Allowance;

typedef enum { DRAFT_GOES_ON, DRAFT_IMPOSSIBLE, DRAFT_TOO_LARGE } DraftState;

typedef struct {
    Context *context;
    const Layout *layout;
    Sample *sample;
    DraftState state;

    /* Choices come from the dice if there are dials; else from the sequence, and past its end
     * they are the simplest. */
    const Dial *dials; /* by site */
    Dice dice;
    uint64_t size_ceiling; /* a rank */
    uint64_t largest_size;
    Span sequence;

    size_t *latest;        /* by local: the choice of its value or its length, or NO_CHOICE */
    Allowance *allowances; /* by item */
    bool has_overspent;
    bool has_narrowed; /* some valid inputs cannot be made */
    Words scratch;
} Drafting;

/* Ends the run, as a failure that the generator recovers from. Returns false. */
bool drafting_stop(Drafting *drafting, DraftState why);
/* Records a choice whose range, site and flags are set. With dials, it takes `proposal`. */
bool drafting_choose(Drafting *drafting, Choice choice, int64_t proposal, int64_t *value);
/* Starts a piece at the next choice; set its end when it is complete. */
bool drafting_open_piece(Drafting *drafting, size_t owner, bool is_counted, size_t index);

/* Makes a value within the item's constraints. The caller releases it even on failure. */
bool drafting_make(Drafting *drafting, const ReadItem *item, const Bounds *bounds, Value *value);

#endif
