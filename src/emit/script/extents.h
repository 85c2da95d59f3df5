/* Bounds on every value that a judge block works out, on any input that meets its constraints.
 *
 * Locals are followed statement by statement. A param, a state variable, a function's argument and
 * its result each get one bound for the whole run. An operation that would overflow counts as
 * having stopped the program.
 *
 * In a script, `within(x, low, high)` and `sized(list, depth, low, high)` give their first
 * argument, and vouch for its integers, or for the lengths of its lists of that depth. */
#pragma once

#include "base/integers.h"
#include "base/words.h"
#include "lang/rules.h"

enum { EXTENT_LEVELS = 3 };
/* What the innermost lists may be. */
enum { MAY_BE_TEXT = 1, MAY_BE_NUMBERS = 2, MAY_BE_BLANK = 4 /* `[]`, which prints as nothing */ };

typedef struct {
    Interval number; /* of the integers, at any depth */
    /* Of its lists, by their depth less one. The last also stands for all that are deeper. */
    Interval lengths[EXTENT_LEVELS];
    unsigned looks;
    bool may_overflow; /* in the operation that gave it */
} Extent;

/* Zeroed, it is empty. */
typedef struct {
    WordSet nodes;
    VECTOR(Extent) all;
} Extents;

bool extents_find(Context *context, const Rules *rules, Extents *extents);
/* Joins the extent to what is known of the node. */
void extents_note(Context *context, Extents *extents, const void *node, Extent extent);
void extents_free(Context *context, Extents *extents);

/* Of an Expr, a ReadItem, a Function's result, or a Variable that is no local. Its intervals are
 * empty if the run never reaches it. */
Extent extent_of(const Extents *extents, const void *node);

static inline Interval *extent_length(Extent *extent, int depth) {
    return &extent->lengths[(depth < EXTENT_LEVELS ? depth : EXTENT_LEVELS) - 1];
}

static inline Interval number_of(const Extents *extents, const void *node) {
    return extent_of(extents, node).number;
}

static inline Interval length_of(const Extents *extents, const void *node, int depth) {
    Extent extent = extent_of(extents, node);
    return *extent_length(&extent, depth);
}

/* ---- extent_steps.c ---- */

extern const Extent NO_EXTENT;

Extent extent_join(Extent a, Extent b);
/* The join, with each end that has moved sent on to 0 or to the limit. */
Extent extent_widen(Extent old, Extent next);
bool extent_equal(const Extent *a, const Extent *b);
/* A list of this depth, with such elements and so many. */
Extent extent_of_list(Extent element, int depth, Interval length);
Extent extent_of_arithmetic(ExprKind kind, Interval a, Interval b);
/* For an expression whose value follows from those of its first operands. */
Extent extent_of_operation(const Expr *expr, const Extent *operands);
