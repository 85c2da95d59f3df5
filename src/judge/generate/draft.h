/* One run of the judge block as a generator: where its choices come from, and how it makes the
 * value of one item. */
#pragma once

#include "base/integers.h"
#include "judge/generate/bias.h"
#include "judge/read/layout.h"

enum {
    CHOICE_LIMIT = 1200000,     /* in one input */
    OPEN_END_REACH = 1000000000 /* how far values go where their domain has no end */
};

/* What an item with `total` may still use. */
typedef struct {
    Wide spent;
    Wide least;    /* what the values so far would add up to at their lowest */
    Wide foreseen; /* the same for a whole earlier run; the difference is held back */
} Allowance;

typedef enum { DRAFT_GOES_ON, DRAFT_IMPOSSIBLE, DRAFT_TOO_LARGE } DraftState;

typedef struct {
    Context *context;
    const Layout *layout;
    Sample *sample;
    DraftState state;

    /* Choices follow a model if it imitates; come from the stream if there are biases; and else
     * from the sequence, and past its end they are the simplest. */
    bool imitates;
    const Bias *biases; /* by site */
    Stream stream;
    uint64_t size_ceiling; /* a rank */
    uint64_t largest_size;
    Span sequence;

    size_t *latest;        /* by local: the choice of its value or its length, or NO_CHOICE */
    Allowance *allowances; /* by item */
    bool has_overspent;
    bool has_narrowed; /* some valid inputs cannot be made */
    Words scratch;
} Draft;

/* Ends the run, as a failure that the generator recovers from. Returns false. */
bool draft_stop(Draft *draft, DraftState why);
/* Records a choice whose range, site and flags are set. With biases, it takes `proposal`. */
bool draft_choose(Draft *draft, Choice choice, int64_t proposal, int64_t *value);
/* Starts a piece at the next choice; set its end when it is complete. */
bool draft_open_piece(Draft *draft, size_t owner, bool is_counted, size_t index);

/* Makes a value within the item's constraints. The caller releases it even on failure. `model` is
 * the flat form to imitate, or NULL. */
bool draft_make(Draft *draft, const ReadItem *item, const Bounds *bounds, const int64_t *model,
                Value *value);
