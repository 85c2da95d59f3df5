/* Values that random inputs would hardly meet.
 *
 * Each function adds groups of integers: a count, and then so many. A group is a guess at the
 * values of one case. `range` is that of the judge block's values. */
#pragma once

#include "judge/generate/oracle.h"

/* For a game of one heap, from its table: the last lost heaps and what continues them; and the
 * heaps with the greatest Grundy values, alone and in pairs. */
bool notables_of_table(Oracle *oracle, Interval range, Words *groups);
/* What continues these rising values, if they obey a short recurrence, with their neighbours. */
void notables_continue(Context *context, Interval range, Span lost, Words *groups);
/* Pairs that lie nearest to the line through this one: the convergents of its slope. */
void notables_near_slope(Context *context, Interval range, int64_t x, int64_t y, Words *groups);
